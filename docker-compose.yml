version: "3.8"

services:
  app:
    build: .
    command: ["warpost", "serve", "--host", "0.0.0.0"]
    environment:
      WARPOST_DATABASE_URL: postgresql+psycopg://warpost:${POSTGRES_PASSWORD:-warpost}@db/warpost
      WARPOST_BASE_URL: ${WARPOST_BASE_URL:-http://localhost:8000}
    ports: ["8000:8000"]
    volumes: ["app-data:/data"]
    depends_on:
      db:
        condition: service_healthy
    restart: unless-stopped

  db:
    image: postgres:15
    environment:
      POSTGRES_USER: warpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-warpost}
    volumes: ["db-data:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that first makes the database listens on a socket alone.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "warpost"]
      interval: 3s
      retries: 20
    restart: unless-stopped

volumes:
  app-data:
  db-data:
