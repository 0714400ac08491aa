"""Why a term is in no category, in the words of the codebook."""

from ..codebook.model import CATEGORY_DELETED

NO_HEAD = "no page in the lexicon stands for it"
TOO_RARE = "it is too rare"
A_NAME = "the lexicon knows it only as a name"
A_UNIT = "the texts use it as a unit of measure"
UNSURE = "no category fits it surely enough"
UNLIKE = "it is like none of the categories"
TAKEN_OUT = "a user took it out of its category"

FOR_LEAVING_OUT = NO_HEAD, TOO_RARE, A_NAME, A_UNIT, UNSURE, UNLIKE, TAKEN_OUT, CATEGORY_DELETED
