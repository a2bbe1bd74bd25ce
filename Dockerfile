FROM python:3.13-slim

# For names on the map in scripts that the bundled fonts lack, such as CJK.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY bot bot
COPY engine engine
COPY migrations migrations
RUN python -m venv /opt/battletide \
    && /opt/battletide/bin/pip install --no-cache-dir --constraint requirements.lock ".[postgres]" \
    && useradd --system --uid 10001 battletide \
    && install -d -o battletide /data

ENV PATH="/opt/battletide/bin:$PATH" DATABASE_URL=sqlite:////data/battletide.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["battletide", "health"]
ENTRYPOINT ["battletide"]
CMD ["run"]
