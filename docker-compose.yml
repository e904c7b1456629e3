# Copy .env.example to .env and fill it in first.
services:
  app:
    build: .
    env_file: .env
    environment:
      WARPOST_BASE_URL: ${WARPOST_BASE_URL:?set it in .env}
      WARPOST_DATABASE_URL: postgresql+psycopg://warpost@db/warpost
      # Outside the address, where characters such as @ and % would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    # Only the proxy on this machine can reach it.
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["app-data:/data", "backups:/backups"]
    depends_on:
      db:
        condition: service_healthy
    restart: unless-stopped

  db:
    image: docker.io/library/postgres:15
    environment:
      POSTGRES_USER: warpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["db-data:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that first makes the database listens on a socket alone.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "warpost"]
      interval: 3s
      retries: 20
    restart: unless-stopped

volumes:
  app-data:
  backups:
  db-data:
