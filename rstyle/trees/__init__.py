"""Classification and regression trees, as R's rpart grows them."""

__all__: list[str] = []
