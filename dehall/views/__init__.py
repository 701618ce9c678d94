"""A report in a visitor's words. The command line, the table, the page and the review all show this."""

from dehall.views.findings import Finding, Status
from dehall.views.steps import Step, step_of
from dehall.views.view import View, view_of

__all__ = ["Finding", "Status", "Step", "View", "step_of", "view_of"]
