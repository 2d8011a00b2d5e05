# For `promtool test rules`. Each check lists all the alerts that fire at that moment.
rule_files: [../../deploy/prometheus/alerts.yml]
evaluation_interval: 1m

tests:
  - name: A healthy site with passing troubles, which is restarted twice
    interval: 1m
    input_series:
      - series: up{job="vortejo", instance="a"}
        values: 1x4 0 1x4 0 1x20
      - series: vortejo_database_up{job="vortejo", instance="a"}
        values: 1x2 0 1x28
      - series: vortejo_start_time_seconds{job="vortejo", instance="a"}
        values: 10x4 stale 330x4 stale 690x20
      - series: vortejo_workers{job="vortejo", instance="a"}
        values: 4x31
      - series: vortejo_worker_starts_total{job="vortejo", instance="a"}
        values: 4x14 5x16
      - series: vortejo_moves_failed_total{job="vortejo", instance="a"}
        values: 0+1x31
      - series: vortejo_move_seconds_bucket{job="vortejo", instance="a", le="0.5"}
        values: 0+995x31
      - series: vortejo_move_seconds_bucket{job="vortejo", instance="a", le="1.0"}
        values: 0+1000x31
      - series: vortejo_move_seconds_bucket{job="vortejo", instance="a", le="+Inf"}
        values: 0+1000x31
      - series: vortejo_ledger_lag_seconds{job="vortejo", instance="a"}
        values: 1x11 40 1x18
      - series: vortejo_read_model_lag_appends{job="vortejo", instance="a"}
        values: 5000x8 3x22
      - series: vortejo_overdue_deadlines{job="vortejo", instance="a"}
        values: 0x9 7x2 0x18
      - series: vortejo_mail_wait_seconds{job="vortejo", instance="a"}
        values: 0+60x31
      - series: vortejo_witness_trouble{job="vortejo", instance="a", witness="w", trouble="away"}
        values: 0 1x12 0x17
    promql_expr_test:
      - &firing
        expr: count by (alertname, severity) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: []
      - {<<: *firing, eval_time: 5m, exp_samples: []}
      - {<<: *firing, eval_time: 8m, exp_samples: []}
      - {<<: *firing, eval_time: 12m, exp_samples: []}
      - {<<: *firing, eval_time: 15m, exp_samples: []}
      - {<<: *firing, eval_time: 30m, exp_samples: []}

  - name: One witness refuses a restored ledger, and another is away and then wrong
    interval: 1m
    input_series:
      - series: vortejo_witness_trouble{job="vortejo", instance="a", witness="v", trouble="refused"}
        values: 0 1x20
      - series: vortejo_witness_trouble{job="vortejo", instance="b", witness="v", trouble="refused"}
        values: 0 1x20
      - series: vortejo_witness_trouble{job="vortejo", instance="a", witness="w", trouble="away"}
        values: 1x9 0x10
      - series: vortejo_witness_trouble{job="vortejo", instance="a", witness="w", trouble="wrong"}
        values: 0x9 1x10
    promql_expr_test:
      - <<: *firing
        eval_time: 3m
        exp_samples: [{labels: '{alertname="VortejoWitnessRefuses", severity="page"}', value: 1}]
      - <<: *firing
        eval_time: 17m
        exp_samples:
          - {labels: '{alertname="VortejoWitnessRefuses", severity="page"}', value: 1}
          - {labels: '{alertname="VortejoWitnessFails", severity="warning"}', value: 1}

  - name: One server of two is down
    interval: 1m
    input_series:
      - series: up{job="vortejo", instance="a"}
        values: 1 0x5
      - series: up{job="vortejo", instance="b"}
        values: 1x6
    promql_expr_test:
      - {<<: *firing, eval_time: 1m, exp_samples: []}
      - <<: *firing
        eval_time: 2m
        exp_samples: [{labels: '{alertname="VortejoServerDown", severity="page"}', value: 1}]

  - name: The database is away
    interval: 1m
    input_series:
      - series: vortejo_database_up{job="vortejo", instance="a"}
        values: 1 0x5
    promql_expr_test:
      - {<<: *firing, eval_time: 1m, exp_samples: []}
      - <<: *firing
        eval_time: 2m
        exp_samples: [{labels: '{alertname="VortejoDatabaseAway", severity="page"}', value: 1}]

  - name: Moves fail
    interval: 1m
    input_series:
      - series: vortejo_moves_failed_total{job="vortejo", instance="a"}
        values: 0x5 20+20x5
    promql_expr_test:
      - {<<: *firing, eval_time: 6m, exp_samples: []}
      - <<: *firing
        eval_time: 7m
        exp_samples: [{labels: '{alertname="VortejoMovesFail", severity="page"}', value: 1}]

  - name: Two moves in a hundred are slow
    interval: 1m
    input_series:
      - series: vortejo_move_seconds_bucket{job="vortejo", instance="a", le="0.5"}
        values: 0+98x15
      - series: vortejo_move_seconds_bucket{job="vortejo", instance="a", le="1.0"}
        values: 0+100x15
      - series: vortejo_move_seconds_bucket{job="vortejo", instance="a", le="+Inf"}
        values: 0+100x15
    promql_expr_test:
      - {<<: *firing, eval_time: 10m, exp_samples: []}
      - <<: *firing
        eval_time: 11m
        exp_samples: [{labels: '{alertname="VortejoMovesSlow", severity="warning"}', value: 1}]

  - name: The ledger has stopped, and both servers say so
    interval: 1m
    input_series:
      - series: vortejo_ledger_lag_seconds{job="vortejo", instance="a"}
        values: 0+60x5
      - series: vortejo_ledger_lag_seconds{job="vortejo", instance="b"}
        values: 0+60x5
    promql_expr_test:
      - {<<: *firing, eval_time: 2m, exp_samples: []}
      - <<: *firing
        eval_time: 3m
        exp_samples: [{labels: '{alertname="VortejoLedgerBehind", severity="page"}', value: 1}]

  - name: The read models are behind
    interval: 1m
    input_series:
      - series: vortejo_read_model_lag_appends{job="vortejo", instance="a"}
        values: 1001x15
      - series: vortejo_read_model_lag_appends{job="vortejo", instance="b"}
        values: 1001x15
    promql_expr_test:
      - {<<: *firing, eval_time: 9m, exp_samples: []}
      - <<: *firing
        eval_time: 10m
        exp_samples: [{labels: '{alertname="VortejoReadModelsBehind", severity="warning"}', value: 1}]

  - name: The sweep has stopped
    interval: 1m
    input_series:
      - series: vortejo_overdue_deadlines{job="vortejo", instance="a"}
        values: 1x10
      - series: vortejo_overdue_deadlines{job="vortejo", instance="b"}
        values: 1x10
    promql_expr_test:
      - {<<: *firing, eval_time: 4m, exp_samples: []}
      - <<: *firing
        eval_time: 5m
        exp_samples: [{labels: '{alertname="VortejoDeadlinesOverdue", severity="page"}', value: 1}]

  - name: The relay refuses our mail
    interval: 1m
    input_series:
      - series: vortejo_mail_wait_seconds{job="vortejo", instance="a"}
        values: 0+60x70
      - series: vortejo_mail_wait_seconds{job="vortejo", instance="b"}
        values: 0+60x70
    promql_expr_test:
      - {<<: *firing, eval_time: 65m, exp_samples: []}
      - <<: *firing
        eval_time: 66m
        exp_samples: [{labels: '{alertname="VortejoMailWaits", severity="warning"}', value: 1}]

  - name: One worker of four crashes every minute
    interval: 1m
    input_series:
      - series: vortejo_workers{job="vortejo", instance="a"}
        values: 4x10
      - series: vortejo_worker_starts_total{job="vortejo", instance="a"}
        values: 4+1x10
      - series: vortejo_start_time_seconds{job="vortejo", instance="a"}
        values: 10x10
    promql_expr_test:
      - {<<: *firing, eval_time: 2m, exp_samples: []}
      - <<: *firing
        eval_time: 8m
        exp_samples: [{labels: '{alertname="VortejoWorkersCrash", severity="warning"}', value: 1}]

  - name: The only worker crashes every minute, between scrapes, and then recovers
    interval: 1m
    input_series:
      - series: up{job="vortejo", instance="a"}
        values: 1x30
      - series: vortejo_workers{job="vortejo", instance="a"}
        values: 1x30
      - series: vortejo_worker_starts_total{job="vortejo", instance="a"}
        values: 1x30
      - series: vortejo_start_time_seconds{job="vortejo", instance="a"}
        values: 10+60x5 310x24
    promql_expr_test:
      - {<<: *firing, eval_time: 2m, exp_samples: []}
      - <<: *firing
        eval_time: 3m
        exp_samples: [{labels: '{alertname="VortejoWorkersCrash", severity="warning"}', value: 1}]
      - {<<: *firing, eval_time: 25m, exp_samples: []}

  - name: The only worker crashes so often that every other scrape fails
    interval: 1m
    input_series:
      - series: up{job="vortejo", instance="a"}
        values: 1 0 1 0 1 0 1
      - series: vortejo_workers{job="vortejo", instance="a"}
        values: 1 stale 1 stale 1 stale 1
      - series: vortejo_worker_starts_total{job="vortejo", instance="a"}
        values: 1 stale 1 stale 1 stale 1
      - series: vortejo_start_time_seconds{job="vortejo", instance="a"}
        values: 10 stale 110 stale 230 stale 350
    promql_expr_test:
      - <<: *firing
        eval_time: 6m
        exp_samples: [{labels: '{alertname="VortejoWorkersCrash", severity="warning"}', value: 1}]
