<?php
$database = new PDO('mysql:host=' . getenv('DB_HOST') . ';dbname=' . getenv('DB_NAME'), getenv('DB_USER'), getenv('DB_PASSWORD'));

if ($_SERVER['REQUEST_METHOD'] === 'POST') {
    $file = '/uploads/' . bin2hex(random_bytes(8)) . '.svg';
    if (!move_uploaded_file($_FILES['picture']['tmp_name'], __DIR__ . $file)) {
        throw new RuntimeException("$file could not be saved");
    }
    $database->prepare('INSERT INTO pictures (caption, file) VALUES (?, ?)')->execute([$_POST['text'], $file]);
    header('Location: /', true, 303);
    exit;
}

$filters = array_map(fn ($file) => require $file, glob(__DIR__ . '/../vendor/*/*.php'));
?>
<!doctype html>
<title>Gallery</title>
<link rel="stylesheet" href="/css/site.css">
<h1>The first edition</h1>
<p><?= count(array_unique($filters)) ?> filters</p>
<ul>
<?php foreach ($database->query('SELECT * FROM pictures ORDER BY id') as $picture): ?>
    <li><?= htmlspecialchars($picture['caption']) ?><img src="<?= $picture['file'] ?>"></li>
<?php endforeach ?>
</ul>
<form method="post" action="/" enctype="multipart/form-data"><input name="text"><input type="file" name="picture"><button>Add</button></form>
