# Every server reports the same figures for the database, so those rules take the maximum.
groups:
  - name: vortejo
    rules:
      - alert: VortejoServerDown
        expr: up{job="vortejo"} == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "The server does not answer."}

      - alert: VortejoDatabaseAway
        expr: vortejo_database_up == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "The primary or its synchronous standby does not answer."}

      - alert: VortejoMovesFail
        expr: increase(vortejo_moves_failed_total[5m]) > 10
        for: 1m
        labels: {severity: page}
        annotations: {summary: "Moves are answered with a 5xx."}

      - alert: VortejoMovesSlow
        expr: histogram_quantile(0.99, rate(vortejo_move_seconds_bucket[5m])) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "One move in a hundred takes over half a second."}

      - alert: VortejoLedgerBehind
        expr: max by (job) (vortejo_ledger_lag_seconds) > 30
        for: 2m
        labels: {severity: page}
        annotations: {summary: "Receipted moves are not reaching the ledger."}

      - alert: VortejoReadModelsBehind
        expr: max by (job) (vortejo_read_model_lag_appends) > 1000
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Lists and ratings are out of date."}

      - alert: VortejoDeadlinesOverdue
        expr: max by (job) (vortejo_overdue_deadlines) > 0
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Deadlines have passed and nothing has acted on them."}

      - alert: VortejoMailWaits
        expr: max by (job) (vortejo_mail_wait_seconds) > 3600
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A mail has waited for over an hour. The server's log says why."}

      - alert: VortejoWitnessRefuses
        expr: max by (job, witness) (vortejo_witness_trouble{trouble="refused"}) > 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "A witness has seen a ledger that this one does not extend, as after a restore. The server's log says what to do."

      - alert: VortejoWitnessFails
        expr: max by (job, witness) (vortejo_witness_trouble{trouble!="refused"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "A witness is away or does not cosign. The server's log says why."}

      - alert: VortejoWorkersCrash
        # A server with one worker dies with it, and its count of starts is 1 again.
        expr: >
          increase(vortejo_worker_starts_total[15m]) > vortejo_workers + 1
          or changes(vortejo_start_time_seconds[15m]) > 2
        labels: {severity: warning}
        annotations: {summary: "The server or its workers keep starting again."}
