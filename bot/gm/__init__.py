"""What only the GM sees: setup, the panel and its tools, foresight and exports."""
