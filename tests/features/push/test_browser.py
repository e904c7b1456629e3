"""The web app in Chromium. It cannot reach a real push service, so its subscription is faked."""

import json

from playwright.sync_api import expect

from app.features.notifications.tasks import dispatch
from tests.support.browsers import PHONE, assert_usable
from tests.support.servers import wait_for

_SUBSCRIPTION = """
Object.defineProperty(Notification, "permission", { get: () => "granted" });
Notification.requestPermission = async () => "granted";
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async () => ({ ...TARGET, toJSON: () => TARGET });
"""
_KEPT = """async () => {
    await navigator.serviceWorker.ready;
    const kept = await Promise.all((await caches.keys()).map(async (name) =>
        (await caches.open(name)).keys()));
    return kept.flat().map(({ url }) => new URL(url).pathname);
}"""
_PUSH_AND_TAP = """async (sent) => {
    const fire = (type, more) => new Promise((waitUntil) =>
        dispatchEvent(Object.assign(new Event(type), { waitUntil, ...more })));
    registration.showNotification = async (title, options) => ({ title, close() {}, ...options });
    const notification = await fire("push", { data: { json: () => sent } });
    let opened;
    clients.openWindow = async (url) => { opened = url; };
    await fire("notificationclick", { notification });
    return [notification.title, notification.body, opened];
}"""


def test_the_manifest_names_icons_that_exist(person):
    visitor = person()
    icons = json.loads(visitor.page("/manifest.webmanifest"))["icons"]
    assert {each.get("purpose") for each in icons} == {None, "maskable"}
    for icon in icons:
        png = visitor.browse("GET", icon["src"], 200).content
        assert icon["sizes"] == f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}"


def test_a_player_turns_notices_on_and_the_worker_keeps_only_the_offline_page(
    war, pushes, open_page
):
    dispatch(war.site)
    page = open_page("/offline", war.players[1], PHONE, service_workers="allow", locale="pt-BR")
    page.add_init_script(_SUBSCRIPTION.replace("TARGET", f"({json.dumps(pushes.target())})"))
    page.goto("/")
    page.get_by_role("button", name="Ativar avisos").click()
    expect(page.locator("push-switch")).to_have_attribute("data-state", "on")
    assert_usable(page)
    war.players[0].post(f"{war.path}/talk/Bruno", text="Hello")
    assert [each.text for each in pushes.take()] == ["Você tem uma nova mensagem."]

    page.goto("/notices/settings")
    page.get_by_role("button", name="Desativar avisos").click()
    expect(page.locator("push-switch")).to_have_attribute("data-state", "off")
    assert page.evaluate(_KEPT) == ["/offline"]

    [worker] = wait_for(lambda: page.evaluate("1") and page.context.service_workers)
    sent = {"title": "The War", "text": "News", "path": war.path, "tag": "1:play"}
    assert worker.evaluate(_PUSH_AND_TAP, sent) == ["The War", "News", war.site.url(war.path)]
    worker.evaluate("() => { self.fetch = () => Promise.reject(new TypeError('offline')); }")
    page.goto(war.path)
    expect(page.get_by_role("heading")).to_have_text("Sem conexão")
    expect(page.locator("body")).to_have_css("display", "grid")


def test_logging_out_leaves_nothing_to_go_back_to(war, open_page):
    ana = war.players[0]
    page = open_page("/notices", ana)
    other_tab = page.context.new_page()
    other_tab.goto("/notices")
    keys = [f"warpost:{ana.id}:1:0:sealed", "warpost-device:sound", "warpost:999:2:0:sealed"]
    page.evaluate("(keys) => keys.forEach((key) => localStorage.setItem(key, 'null'))", keys)
    page.evaluate("sessionStorage.setItem('talk', 'A secret plan')")
    page.goto("/account")
    page.get_by_role("button", name="Log out").click()
    for each in (page, other_tab):
        expect(each.get_by_role("heading", name="War games by forum")).to_be_visible()
    page.wait_for_function("() => !sessionStorage.length")
    left = page.evaluate("(keys) => keys.filter((key) => key in localStorage)", keys)
    assert left == keys[1:]
    page.go_back()
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()
