# rulekeeper shares Caddy's network and listens only on its loopback, so that nothing else can reach it or speak for Caddy.
services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE:?set SITE to your domain}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
  rulekeeper:
    build: { context: .., dockerfile: deploy/Containerfile }
    restart: unless-stopped
    network_mode: service:caddy
    command: ["--public-url", "https://${SITE}"]
    volumes:
      - tables:/data
volumes:
  certificates:
  tables:
