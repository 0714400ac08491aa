# Neo4j for a shared graph, and the HTTP service over it. Both are published on loopback only.
#
#   NEO4J_PASSWORD=... docker compose up -d neo4j
#   NEO4J_PASSWORD=... ANEA_TOKEN=... docker compose up -d
services:
  neo4j:
    image: neo4j:2026.10.2-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters, with no slash}
      NEO4J_dbms_security_auth__enabled: "true"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false" # or it announces itself to its network
      NEO4J_server_memory_heap_max__size: 3g
      NEO4J_server_memory_pagecache_size: 512m
    ports:
      - "127.0.0.1:7687:7687" # Bolt
      - "127.0.0.1:7474:7474" # Neo4j Browser
    volumes:
      - neo4j-data:/data
    healthcheck:
      # The image would read a variable named NEO4J_PASSWORD as a setting, so the password is cut from NEO4J_AUTH.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN 1"
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 60s
    restart: unless-stopped

  serve:
    build: .
    environment:
      ANEA_GRAPH: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
      # No default: without a token of 16 or more characters the service refuses to start.
      ANEA_TOKEN: ${ANEA_TOKEN:-}
    ports:
      - "127.0.0.1:8000:8000"
    volumes:
      - anea-cache:/cache
    depends_on:
      neo4j:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 30s
    restart: on-failure:3

volumes:
  neo4j-data:
  anea-cache:
