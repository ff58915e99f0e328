"""Events and views, as cards. They hold plain text, which `bot.messages` escapes."""
