FROM docker.io/library/python:3.11-slim

COPY requirements.txt /src/
RUN pip install --no-cache-dir --require-hashes -r /src/requirements.txt
COPY . /src
# The user's number is fixed, so that volumes keep their owner when the image is rebuilt.
RUN pip install --no-cache-dir --no-deps /src \
    && useradd --uid 999 --system warpost \
    && install -d -o warpost -m 700 /data /backups

USER warpost
ENV WARPOST_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["warpost", "serve", "--host", "0.0.0.0"]
