"""What the tutor, `Judge/Tutor/Help.lean`, is told of a file's questions."""

from proofcheck.course.problems import Sheet

# For all the searches in one file.
SEARCH_MILLISECONDS = 600


def request_for(sheet: Sheet, *, searches: bool = True) -> object:
    return {
        "exercises": [vars(exercise) for exercise in sheet.exercises],
        "starter": f"\n{sheet.starter}\n",
        "milliseconds": SEARCH_MILLISECONDS if searches else 0,
    }
