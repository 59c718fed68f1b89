"""R's functions that give colours, as text such as ``"#FF8000"``."""
