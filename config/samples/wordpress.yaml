# WordPress with MariaDB, an install job, a worker, Adminer and Mailpit. It runs as it is, on public images.
apiVersion: platform.neuralops.ca/v1alpha1
kind: PreviewApp
metadata:
  name: blog
  namespace: preview-demo
spec:
  image: wordpress:6-apache
  ttlSeconds: 7200
  sleepAfterSeconds: 1800
  port: {containerPort: 80}
  healthPath: /wp-includes/images/blank.gif
  runAsUser: 33
  generatedSecrets: [DB_PASSWORD, WORDPRESS_AUTH_KEY, WORDPRESS_LOGGED_IN_KEY]
  env:
  - {name: WORDPRESS_DB_HOST, value: db}
  - {name: WORDPRESS_DB_USER, value: wordpress}
  - {name: WORDPRESS_DB_PASSWORD, value: $(DB_PASSWORD)}
  - {name: WORDPRESS_DB_NAME, value: wordpress}
  - name: WORDPRESS_CONFIG_EXTRA
    value: define('WP_HOME', '$(PREVIEW_URL)'); define('WP_SITEURL', WP_HOME); define('WP_ENVIRONMENT_TYPE', 'local'); define('DISABLE_WP_CRON', true);
  volumes:
  - {name: uploads, size: 1Gi}
  - {name: database, size: 1Gi}
  - {name: mails, size: 1Gi}
  mounts:
  - {volume: uploads, mountPath: /var/www/html/wp-content/uploads}
  files:
  - {mountPath: /usr/local/etc/php/conf.d/uploads.ini, text: "upload_max_filesize = 8M\n"}
  - mountPath: /var/www/html/wp-content/mu-plugins
    entries:
    - path: smtp.php
      text: |
        <?php
        add_action('phpmailer_init', function ($m) { $m->isSMTP(); $m->Host = 'mail'; $m->Port = 1025; });
        add_filter('wp_mail_from', fn () => 'blog@example.com');
  jobs:
  - name: install
    after: [db, mail]
    args: [docker-ensure-installed.sh, php, /install.php]
    files:
    - mountPath: /install.php
      text: |
        <?php
        define('WP_INSTALLING', true);
        require '/var/www/html/wp-load.php';
        require ABSPATH . 'wp-admin/includes/upgrade.php';
        if (is_blog_installed()) wp_upgrade(); else wp_install('Blog', 'admin', 'admin@example.com', false, '', 'preview');
  components:
  - name: worker # This image is stopped with SIGWINCH.
    args: [docker-ensure-installed.sh, sh, -c, "trap exit WINCH; while php wp-cron.php; do sleep 60 & wait; done"]
  - name: adminer
    image: adminer:4
    port: {containerPort: 8080}
    runAsUser: 1000
    env: [{name: ADMINER_DEFAULT_SERVER, value: db}]
  dependencies:
  - name: db
    image: mariadb:11
    port: {containerPort: 3306}
    runAsUser: 999
    healthCommand: [healthcheck.sh, --connect, --innodb_initialized]
    env:
    - {name: MARIADB_RANDOM_ROOT_PASSWORD, value: "1"}
    - {name: MARIADB_DATABASE, value: wordpress}
    - {name: MARIADB_USER, value: wordpress}
    - {name: MARIADB_PASSWORD, value: $(DB_PASSWORD)}
    mounts: [{volume: database, mountPath: /var/lib/mysql}]
  - name: mail
    image: axllent/mailpit:v1.30
    port: {containerPort: 8025}
    extraPorts: [{containerPort: 1025}]
    runAsUser: 1000
    env: [{name: MP_DATABASE, value: /data/mailpit.db}]
    mounts: [{volume: mails, mountPath: /data}]
  hosts:
  - {name: mail, workload: mail}
  - {name: adminer, workload: adminer}
