from fastapi import Response

from app.features.abuse_reports.schemas import AbuseReportIn
from app.features.abuse_reports.service import send_report
from app.server.web import Context, api_router

router = api_router("Blocks and reports")


@router.post("/reports", status_code=201, response_class=Response)
def report_abuse(ctx: Context, body: AbuseReportIn) -> None:
    """Sends one message, name or game that the caller can see to the administrators."""
    send_report(ctx, body)
