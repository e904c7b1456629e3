"""Games against bots in one click, the guests who play them, and the guide to Forum War."""
