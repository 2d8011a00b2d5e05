# /etc/patroni/config.yml. docs/failover.md gives the reasons for these settings.
scope: vortejo
name: ${name}

# Not `etcd3`. With that, Patroni 3.0 renews the lock without checking who has it, so an old primary
# that comes back from a partition can take the lock from the new one, whose commits are then lost.
etcd:
  hosts: ${node1}:2379,${node2}:2379,${node3}:2379
  protocol: https
  cacert: /etc/patroni/authority.crt
  cert: /etc/patroni/node.crt
  key: /etc/patroni/node.key

restapi:
  listen: ${address}:8008
  connect_address: ${address}:8008
  cafile: /etc/patroni/authority.crt
  certfile: /etc/patroni/node.crt
  keyfile: /etc/patroni/node.key
  verify_client: required

ctl:
  cacert: /etc/patroni/authority.crt
  certfile: /etc/patroni/node.crt
  keyfile: /etc/patroni/node.key

watchdog:
  mode: automatic
  safety_margin: 5

bootstrap:
  # Read only when the cluster is made. Later, use `patronictl edit-config`.
  dcs:
    # Keep loop_wait + 2 * retry_timeout within ttl.
    ttl: 20
    loop_wait: 2
    retry_timeout: 5
    primary_start_timeout: 20
    primary_stop_timeout: 5
    # Every standby that is up confirms each commit. With none up, nothing is confirmed.
    synchronous_mode: true
    synchronous_mode_strict: true
    synchronous_node_count: 2
    postgresql:
      use_pg_rewind: true
      parameters:
        synchronous_commit: "on"
        max_connections: 200
        wal_keep_size: 1GB
        max_slot_wal_keep_size: 4GB
        # A silent standby holds up every commit until it is dropped.
        wal_sender_timeout: 5s
        wal_receiver_timeout: 5s
        wal_retrieve_retry_interval: 1s
        # A server that has vanished holds its locks until it is dropped.
        tcp_keepalives_idle: 5
        tcp_keepalives_interval: 1
        tcp_keepalives_count: 5
        tcp_user_timeout: 10s
  initdb:
    - encoding: UTF8
    - locale: C
    - data-checksums
  post_bootstrap: /etc/patroni/bin/psql --no-psqlrc --set=ON_ERROR_STOP=1 --file=/etc/patroni/database.sql

postgresql:
  listen: ${address}:5432
  connect_address: ${address}:5432
  bin_dir: /etc/patroni/bin
  data_dir: /var/lib/postgresql/vortejo
  pgpass: /var/lib/postgresql/vortejo.pgpass
  use_unix_socket: true
  use_unix_socket_repl: true
  basebackup:
    checkpoint: fast
  authentication:
    superuser:
      username: postgres
    replication:
      username: replicator
      password: "${replicator_password}"
      sslmode: verify-full
      sslrootcert: /etc/patroni/authority.crt
    rewind:
      username: rewinder
      password: "${rewinder_password}"
      sslmode: verify-full
      sslrootcert: /etc/patroni/authority.crt
  parameters:
    unix_socket_directories: /run/postgresql
    password_encryption: scram-sha-256
    ssl: "on"
    ssl_cert_file: /etc/patroni/node.crt
    ssl_key_file: /etc/patroni/node.key
  pg_hba:
    - local all postgres peer
    - local replication replicator scram-sha-256
    - hostssl replication replicator ${node1}/32 scram-sha-256
    - hostssl replication replicator ${node2}/32 scram-sha-256
    - hostssl replication replicator ${node3}/32 scram-sha-256
    - hostssl postgres rewinder ${node1}/32 scram-sha-256
    - hostssl postgres rewinder ${node2}/32 scram-sha-256
    - hostssl postgres rewinder ${node3}/32 scram-sha-256
    - hostssl vortejo vortejo ${servers} scram-sha-256
