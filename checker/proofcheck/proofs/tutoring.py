"""What the tutor, `Judge/Tutor`, is told of a file's questions."""

from proofcheck.course.problems import Sheet


def request_for(sheet: Sheet, *, searches: bool = True) -> object:
    return {"bans": sheet.bans, "searches": searches}
