"""Metrics, splits, confusion matrices, ROC curves and tuning."""

__all__: list[str] = []
