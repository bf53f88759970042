<?php
// Configures WordPress from the environment, at every request.

// It has the public image's name, because WORDPRESS_CONFIG_EXTRA may call it.
function getenv_docker($name, $fallback) {
	$file = getenv("{$name}_FILE");
	$value = $file ? rtrim(file_get_contents($file), "\r\n") : getenv($name);
	return $value === false ? $fallback : $value;
}

(function () {
	$settings = [
		'DB_HOST' => 'mysql', 'DB_NAME' => 'wordpress', 'DB_USER' => '', 'DB_PASSWORD' => '',
		'DB_CHARSET' => 'utf8mb4', 'DB_COLLATE' => '',
	];
	// The entry point draws the seed. So, as with the public image, containers that are given no keys refuse each other's cookies.
	foreach (['AUTH', 'SECURE_AUTH', 'LOGGED_IN', 'NONCE'] as $use) {
		foreach (["{$use}_KEY", "{$use}_SALT"] as $name) {
			$settings[$name] = hash_hmac('sha256', $name, '@SEED@');
		}
	}
	foreach ($settings as $name => $fallback) {
		define($name, getenv_docker("WORDPRESS_$name", $fallback));
	}
})();
define('WP_DEBUG', (bool) getenv_docker('WORDPRESS_DEBUG', ''));
$table_prefix = getenv_docker('WORDPRESS_TABLE_PREFIX', 'wp_');

if (str_contains($_SERVER['HTTP_X_FORWARDED_PROTO'] ?? '', 'https')) {
	$_SERVER['HTTPS'] = 'on';
}

eval(getenv_docker('WORDPRESS_CONFIG_EXTRA', ''));

// The node has no route out.
defined('WP_HTTP_BLOCK_EXTERNAL') || define('WP_HTTP_BLOCK_EXTERNAL', true);
defined('WP_ACCESSIBLE_HOSTS') || define('WP_ACCESSIBLE_HOSTS', '*.svc,*.cluster.local');

defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
