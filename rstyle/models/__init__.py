"""What the models share: R's generics, the recorded call and labelled predictions."""

__all__: list[str] = []
