<?php
define('WP_INSTALLING', true);
require '/var/www/html/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
if (!is_blog_installed()) wp_install('The ' . getenv('EDITION') . ' edition', 'admin', 'admin@example.com', false, '', 'preview');
