-- Run once, on the first primary, which has no standby yet to wait for.
SET synchronous_commit = local;
CREATE ROLE vortejo LOGIN PASSWORD '${vortejo_password}';
CREATE DATABASE vortejo OWNER vortejo;
