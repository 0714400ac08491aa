"""What a user can set when deriving. The codebook records it."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from ..errors import InputError

# Method and Ingredient are no `type` aliases, so that `get_args` lists their values.
Method = Literal["anea", "paper", "clustering"]
# What the default method can do without, so that the benchmark can measure what each earns.
Ingredient = Literal[
    "senses",
    "last parts",
    "roles",
    "blending",
    "contrast",
    "path",
    "head",
    "first parts",
    "prototype",
    "classes",
    "neighbours",
    "coordination",
    "sentences",
    "support",
    "topic label",
    "vagueness",
    "names",
    "specificity",
    "broad kinds",
    "agreement",
    "merging",
    "folding",
    "kinship",
    "naming",
    "caution",
    "unknown words",
]
type Share = Annotated[float, Meta(ge=0, le=1)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    method: Method = "anea"
    max_categories: Annotated[int, Meta(ge=1)] | None = (
        None  # 25 for anea; the published methods have no limit
    )
    min_size: Annotated[int, Meta(ge=2)] = 3  # terms in a category; 5 for the published methods
    d_max: Annotated[int, Meta(ge=1, le=10)] = 5
    rounds: Annotated[int, Meta(ge=1, le=10)] | None = None  # 3 for anea, 2 for paper
    areas: tuple[str, ...] | None = None  # none: found from the texts
    digits: bool = False
    examples: bool = True

    # anea
    min_confidence: Share = 0.25
    without: tuple[Ingredient, ...] = ()

    # paper and clustering
    terms: Annotated[int, Meta(ge=1)] | None = None  # to annotate; none: by the paper's formula
    min_term_similarity: Share = 0.2
    min_label_similarity: Share = 0.3
    max_share: Share = 0.15
    voting: bool = True
    vote_step: Annotated[int, Meta(ge=1)] = 40

    @classmethod
    def of(cls, options: dict[str, Any]) -> Settings:
        defaults = {} if options.get("method", "anea") == "anea" else {"min_size": 5}
        try:
            return msgspec.convert(defaults | options, cls)
        except msgspec.ValidationError as error:
            names = ", ".join(cls.__struct_fields__)
            raise InputError(f"Wrong setting: {error}. The settings are {names}.") from error

    def uses(self, ingredient: Ingredient) -> bool:
        return ingredient not in self.without

    def recorded(self) -> dict[str, Any]:
        """The settings that bear on this method, as JSON values."""
        published = {
            "terms",
            "min_term_similarity",
            "min_label_similarity",
            "max_share",
            "voting",
            "vote_step",
        }
        unused = published if self.method == "anea" else {"min_confidence", "without"}
        values = msgspec.json.decode(msgspec.json.encode(self))
        return {
            name: value for name, value in values.items() if name not in unused and value not in (None, [])
        }
