"""R's printouts of values: rprint, summary, str and cat."""

__all__: list[str] = []
