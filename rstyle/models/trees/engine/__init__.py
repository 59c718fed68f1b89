"""Trees on plain arrays: no pandas, no text and no random numbers. `tune` fits here too."""
