-- Run once, as a superuser. Then set each role's password with psql's \password.
CREATE ROLE casino_owner LOGIN;
CREATE ROLE casino LOGIN;
CREATE DATABASE casino OWNER casino_owner ENCODING 'UTF8' TEMPLATE template0;
ALTER DATABASE casino SET jit = off;
REVOKE ALL ON DATABASE casino FROM PUBLIC;
GRANT CONNECT ON DATABASE casino TO casino;
