"""Why a term is in its category or in none, in the words of the codebook."""

from ..codebook.model import BY_PATH, CATEGORY_DELETED

ALIKE = "no sure path leads to the label, but it is like"
USED_ALIKE = "it is an unknown word, but is used or spelt like the category's terms"
AN_ACTION = "its form or its definition shows that it names an action"  # only in stored codebooks

FOR_PLACING = ALIKE, USED_ALIKE, AN_ACTION, BY_PATH

NO_HEAD = "no page in the lexicon stands for it"
TOO_RARE = "it is too rare"
A_NAME = "the lexicon knows it only as a name"  # only in stored codebooks
A_UNIT = "the texts use it as a unit of measure"
UNSURE = "no category fits it surely enough"
UNLIKE = "it is like none of the categories"
TAKEN_OUT = "a user took it out of its category"

FOR_LEAVING_OUT = NO_HEAD, TOO_RARE, A_NAME, A_UNIT, UNSURE, UNLIKE, TAKEN_OUT, CATEGORY_DELETED
