FROM python:3.13-slim AS build
RUN python -m venv /opt/turnwright
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY rules rules
COPY migrations migrations
RUN /opt/turnwright/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --create-home --uid 10001 turnwright && install -d -o turnwright -m 700 /data
COPY --from=build /opt/turnwright /opt/turnwright
ENV PATH=/opt/turnwright/bin:$PATH DATABASE_URL=sqlite:////data/turnwright.db HEALTH_FILE=/home/turnwright/health
ENV FAULT_WAIT_SECONDS=120
USER turnwright
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=90s CMD ["turnwright", "health"]
ENTRYPOINT ["turnwright"]
CMD ["run"]
