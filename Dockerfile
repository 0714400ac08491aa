# The HTTP service, as docker-compose.yml runs it.
FROM python:3.15-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --create-home anea \
    && install -d -o anea /cache

USER anea
ENV ANEA_CACHE=/cache
EXPOSE 8000
CMD ["anea-graph", "serve", "--host", "0.0.0.0", "--port", "8000"]
