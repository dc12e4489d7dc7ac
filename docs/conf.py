import sys
from pathlib import Path

import scorpion

sys.path.insert(0, str(Path(__file__).parent))

project = "scorpion"
release = scorpion.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "boards"]
exclude_patterns = ["_build", "examples"]
html_theme = "furo"
html_title = f"scorpion {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_show_copyright = False
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
python_maximum_signature_line_length = 88
python_use_unqualified_type_names = True
