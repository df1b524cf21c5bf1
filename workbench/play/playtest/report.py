"""The page that a host reads after a playtest."""

from rulewright.dsl import CallError, ContentError
from rulewright.dsl.phrases import counted, in_a_row
from rulewright.engine import RecordError
from rulewright.workbench.balance.report_page import page_of
from rulewright.workbench.balance.sections import Listing, Paragraph, Report, Section
from rulewright.workbench.play.playtest.course import course_sections
from rulewright.workbench.play.playtest.habits import habit_sections
from rulewright.workbench.play.playtest.order import Playtest
from rulewright.workbench.play.playtest.study import Study, study_of
from rulewright.workbench.play.playtest.timing import time_section
from rulewright.workbench.play.results import result_in_words, title_of

SIGNATURE = "rulewright playtest"
NOT_YET = (
    "The notes, the chance of winning, the turning points and people's choices could give secrets away, so they are"
    " shown once the match is over. If it will not be finished, stop it with Playtest at the table."
)


def playtest_page(playtest: Playtest) -> tuple[str, bool]:
    """Also whether it is final, and so worth keeping."""
    try:
        study = study_of(playtest)
    except (RecordError, CallError, ContentError, OSError) as error:
        # A diagnostic can quote a hidden card.
        why = Listing(
            "The match cannot be gone over:", str(error) if playtest.is_over else "Try again when it is over."
        )
        failed = Report(f"The playtest at table {playtest.number}", [], [Section("No report", [why])], [], {})
        return page_of(failed, SIGNATURE), False
    return page_of(report_of(study), SIGNATURE), study.bots.is_current


def report_of(study: Study) -> Report:
    playtest, match = study.playtest, study.match
    title = f"A playtest of {title_of(match)}, at table {playtest.number}"
    introduction = [Paragraph(f"Played by {in_a_row(study.names[: match.players])}.")]
    if not playtest.is_over:
        sections = [Section("The match is still going on", [Paragraph(NOT_YET)]), time_section(study)]
        return Report(title, introduction, sections, [], {})
    result = (
        result_in_words(match.view(), playtest.typed_names)
        if match.outcome
        else "The host stopped the match."
    )
    introduction.append(Paragraph(result, "strong"))
    notes = [Paragraph("One match is a small sample. Each link opens that position, as the seat saw it.")]
    if unreadable := study.entries.unreadable:
        notes.append(Paragraph(f"{counted(unreadable, 'line')} of {playtest.diary} could not be read."))
    return Report(
        title, introduction, [*course_sections(study), time_section(study), *habit_sections(study)], notes, {}
    )
