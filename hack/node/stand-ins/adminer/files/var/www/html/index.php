<?php
// Adminer, with ADMINER_DEFAULT_SERVER filled in on its login form.

function adminer_object() {
	return new class extends Adminer {
		function loginFormField($name, $heading, $field) {
			if ($name === 'server') {
				$server = htmlspecialchars(getenv('ADMINER_DEFAULT_SERVER') ?: 'db');
				$field = str_replace('value=""', "value=\"$server\"", $field);
			}
			return parent::loginFormField($name, $heading, $field);
		}
	};
}

// The cookie tells the page that it has already asked the internet for a newer version.
$_COOKIE['adminer_version'] ??= '0';
require __DIR__ . '/adminer.php';
