x-preview:
  generatedSecrets: [DB_PASSWORD]

x-wordpress: &wordpress
  build:
    context: .
    target: site
    args: [BASE, EDITION=first]
  user: "33"
  environment:
    WORDPRESS_DB_HOST: blog_db
    WORDPRESS_DB_USER: wordpress
    WORDPRESS_DB_PASSWORD: ${DB_PASSWORD:-on-a-laptop}
    WORDPRESS_DB_NAME: wordpress
    WORDPRESS_CONFIG_EXTRA: $$site = 'http://localhost:8000'; define('WP_HOME', $$site); define('WP_SITEURL', $$site);
  volumes:
  - uploads:/var/www/html/wp-content/uploads
  - ./smtp.php:/var/www/html/wp-content/mu-plugins/smtp.php:ro

services:
  wordpress:
    <<: *wordpress
    ports: ["8000:80"]
    depends_on:
      install: {condition: service_completed_successfully}
  install:
    <<: *wordpress
    command: docker-ensure-installed.sh php /install.php
    depends_on:
      blog_db: {condition: service_healthy}
      mail: {condition: service_started}
  worker:
    <<: *wordpress
    command: docker-ensure-installed.sh sh -c "trap exit WINCH; while php wp-cron.php; do sleep 60 & wait; done"
  blog_db:
    image: mariadb:11
    environment:
    - MARIADB_RANDOM_ROOT_PASSWORD=1
    - MARIADB_DATABASE=wordpress
    - MARIADB_USER=wordpress
    - MARIADB_PASSWORD=${DB_PASSWORD:-on-a-laptop}
    healthcheck:
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]
    volumes: ["database:/var/lib/mysql"]
  adminer:
    image: adminer:4
    ports: ["8080:8080"]
  mail:
    image: axllent/mailpit:v1.30
    ports: ["8025:8025"]

volumes:
  uploads:
  database:
