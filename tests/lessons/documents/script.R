ran("script")
