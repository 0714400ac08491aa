"""Where the spaCy models are, downloading them when they are nowhere."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Literal
lazy import tempfile

lazy import rattler
lazy import yaml
lazy from filelock import FileLock
lazy from rattler.package_streaming import extract

from .atomic import replacing
from .downloads import Download, cache_folder, fetch
from .errors import SetupError
from .progress import progress

type Language = Literal["de", "en"]

NAMES: dict[Language, str] = {"de": "de_core_news_md", "en": "en_core_web_md"}
GERMAN_VECTORS = "de_core_news_lg"
_SHA256 = {
    "de_core_news_md": "c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc",
    "de_core_news_lg": "3a67a0949fa35eafdb0d73611ed07d19034ded5e0cc4aae29c2a95e30b36bed2",
    "en_core_web_md": "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
}


def model_folder(language: Language) -> Path:
    """Return a folder for `spacy.load`."""
    return _folder(NAMES[language], f"ANEA_MODEL_{language.upper()}")


def german_vectors_folder() -> Path:
    """The large model has a vector for each of its words. In the medium one, 25 words share each."""
    return _folder(GERMAN_VECTORS, "ANEA_MODEL_DE")


def _folder(name: str, variable: str) -> Path:
    """The user's own model, an installed one, or the cached download."""
    if own := os.environ.get(variable):
        root = Path(own)
    elif (installed := find_spec(name)) and installed.origin:
        root = Path(installed.origin).parent
    else:
        root = cache_folder() / name
        if not root.exists():
            _download(name, root)
    for config in (root / "config.cfg", *sorted(root.glob("*/config.cfg"))):
        if config.exists():
            return config.parent
    raise SetupError(f"{root} holds no spaCy model. Set {variable} to a model's folder, or remove this one.")


def _download(name: str, root: Path) -> None:
    file = f"spacy-model-{name}-3.8.0-pyhd8ed1ab_0.conda"
    download = Download(f"the spaCy model {name}", file, _SHA256[name], "Explosion, MIT, from conda-forge")
    archive = fetch(download, lambda: f"{_conda_forge()}/noarch/{file}")
    with FileLock(f"{root}.lock"), progress(f"Unpacking {name}"):
        if not root.exists():
            with replacing(root) as draft, tempfile.TemporaryDirectory(dir=root.parent) as unpacked:
                extract(archive, Path(unpacked))
                Path(unpacked, "site-packages", name).rename(draft)
    archive.unlink(missing_ok=True)


def _conda_forge() -> str:
    """The channel's address, at the mirror that the user's conda settings name."""
    condarc = Path(os.environ.get("CONDARC") or Path.home() / ".condarc")
    try:
        settings = (yaml.safe_load(condarc.read_bytes()) if condarc.is_file() else None) or {}
        # Conda expands variables here, so that a mirror's password need not stand in the file.
        mirror = os.path.expandvars(
            os.environ.get("CONDA_CHANNEL_ALIAS")
            or (settings.get("custom_channels") or {}).get("conda-forge")
            or settings.get("channel_alias")
            or ""
        )
    except (yaml.YAMLError, ValueError, TypeError, AttributeError) as error:
        raise SetupError(
            f"Cannot tell the mirror from {condarc}. Mend its YAML, channel_alias or custom_channels."
        ) from error
    if mirror:
        return f"{mirror.rstrip('/')}/conda-forge"
    return str(rattler.Channel("conda-forge").base_url).rstrip("/")
