"""Where the icon, the lessons and the sample tables are."""

from pathlib import Path


def resource(name: str) -> Path:
    """A wheel carries the resources inside the package; a checkout has them beside it."""
    package = Path(__file__).parent
    packed = package / "_resources"
    return (packed if packed.is_dir() else package.parent / "resources") / name
