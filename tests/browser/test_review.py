import pytest

pytestmark = pytest.mark.long


def test_an_auditor_opens_a_case_on_the_demos_item(demo, visit):
    auditor = visit().enter_as("Auditor")
    auditor.page.locator("summary", has_text="Record").click()
    auditor.tap("Review list")
    auditor.sees("Demo regular 2")
    auditor.look("review")
    auditor.tap("Item 1")
    auditor.sees("This accuses nobody")
    auditor.look("review-item")
    auditor.tap("Open a case")
    auditor.look("review-case")
    auditor.fill({"Reason": "Ask surveillance about seat 2."}, "Open a case")
    auditor.sees("Ask surveillance about seat 2.")
    auditor.look("review-decided")
