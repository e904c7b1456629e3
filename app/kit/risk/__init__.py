"""The Risk turn, as steps that an edition composes.

An edition is a `RiskGame` whose `rules(state)` returns its `Rules`:

    Rules(
        board, links,
        setup=[ChoosingHouses(houses), deal, Placing()],
        steps=[Occupying(), Trading(symbols, value), Deploying(income), Attacking(), Moving(),
               Drawing(), MyOwnStep()],
        settings=self.settings,
    )

- `steps.Step` is one concern of a turn: its orders, what it offers now and in a plan, and hooks
  into the other steps (stages, invasions, rolls, conquests, victory). A new rule is a new step. A
  variation of a shared one is an argument, or a subclass whose action has more fields.
- The order of `steps` matters twice. Hooks run in it, and what a step is `owed` (armies to place,
  a forced trade) holds up the orders of every step listed after it.
- `setup` lists sealed phases (`setup.Opening`) and plain functions that run between them.
- `arming.Arming` is the step for cards that are played or armed ahead of their moment.
- `rules.Rules` moves a turn through its stages, `runs` plays a written turn at either pace, and
  `paces` opens and closes the windows. An edition changes none of these.
- At dawn every turn may be under way at once, so a step keeps what it counts in `turn.marks`.
- An edition's own data goes in a subclass of `state.State`. A view holds a state of the same type
  with only what its viewer may see, so presenters and bots ask the steps their questions.
- A turn waits at `Stage.WAITING` until its first order, so that a position between two turns
  holds nothing of the next.
- `game.RiskGame` has a hook each for the edition's part of a view, a position and a result.
  `presenter.RiskPresenter` and `bot.Tactician` are extended the same way.

`app/games/risk_got/skirmish.py` is the smallest whole edition.
"""
