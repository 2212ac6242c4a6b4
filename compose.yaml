# The twin on PostgreSQL. Its settings, and POSTGRES_PASSWORD, go in .env: see docs/deployment.md.
services:
  twin:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 35s
    env_file: .env
    environment:
      DATABASE_URL: postgres://twin@database:5432/twin
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
      - models:/models
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: twin
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, twin]
      interval: 5s
      retries: 12

volumes:
  data:
  models:
  database:
