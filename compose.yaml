services:
  bot:
    build: .
    init: true
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      DATABASE_URL: ${DATABASE_URL:-sqlite:////data/battletide.db}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
    volumes:
      - battles:/data
    # Bounded, because Discord resets a token after 1,000 logins in a day.
    restart: on-failure:5

volumes:
  battles:
