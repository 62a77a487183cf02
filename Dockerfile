FROM node:26-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN npm run build && npm pack --pack-destination /packed

FROM node:26-bookworm-slim
WORKDIR /app
# Without the optional embedded Postgres: a container uses DATABASE_URL.
RUN --mount=from=build,source=/packed,target=/packed \
    npm install --omit=optional --no-audit --no-fund /packed/headwater-*.tgz \
    && npm cache clean --force \
    && install -d -o node -g node /data
ENV PATH=/app/node_modules/.bin:$PATH HEADWATER_HOST=0.0.0.0 HEADWATER_DATA=/data
USER node
VOLUME /data
EXPOSE 4317 4318
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:4318/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["headwater"]
CMD ["serve"]
