<?php
add_action('phpmailer_init', function ($m) { $m->isSMTP(); $m->Host = 'mail'; $m->Port = 1025; });
add_filter('wp_mail_from', fn () => 'blog@example.com');
