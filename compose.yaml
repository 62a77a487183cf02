# Put POSTGRES_PASSWORD (letters and digits) in .env, then: docker compose up
services:
  headwater:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DATABASE_URL: postgresql://headwater:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/headwater
      HEADWATER_URL: ${HEADWATER_URL:-http://localhost:4318}
    ports:
      - 127.0.0.1:4317:4317
      - 127.0.0.1:4318:4318
    volumes:
      # Holds the generated secret key. Without it, the database cannot be read.
      - key:/data

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c max_wal_size=2GB -c random_page_cost=1.1 -c jit=off
    environment:
      POSTGRES_USER: headwater
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U headwater
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  key:
  database:
