# For the Prometheus in ../compose, which shares a network with the servers.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: vortejo
    static_configs:
      - targets: ["server-1:8080", "server-2:8080"]
