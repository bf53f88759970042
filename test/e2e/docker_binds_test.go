package e2e_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// sleepThenWake lets a project's preview sleep until it has no pod, and wakes it.
func sleepThenWake(p project) {
	GinkgoHelper()
	cluster.Edit(p.PreviewApp, func() { p.Spec.SleepAfterSeconds = new(int32(10)) })
	cluster.Await(p.PreviewApp, HaveReason(v1alpha1.ReasonSleeping))
	Eventually(cluster.Pods).WithArguments(p.Namespace, map[string]string{v1alpha1.LabelPreviewUID: string(p.UID)}).
		ShouldNot(ContainElement(HaveField("Status.Phase", Not(Equal(corev1.PodSucceeded)))))
	cluster.Edit(p.PreviewApp, func() { p.Spec.SleepAfterSeconds = new(int32(3600)) })
	Eventually(p.page).WithArguments("/").Should(HavePrefix("200 "))
	cluster.Await(p.PreviewApp, HaveField("Status.ObservedGeneration", p.Generation), HaveReason(v1alpha1.ReasonAvailable))
}

const mountingProject = `
x-idle: &idle {init: true, command: [sleep, inf]}
services:
  web:
    image: busybox:1.37
    init: true
    ports: ["8080:8080"]
    command: httpd -f -p 8080 -h /www
    depends_on: [pages]
    volumes: ["site:/www:ro", "./steps:/steps:ro", "./local.ini:/opt/couchdb/etc/local.ini", "./shop.db:/srv/shop.db", "./out:/out:ro"]
    volumes_from: ["dev:ro"]
  pages:
    <<: *idle
    build: pages
    volumes:
    - site:/html
    - uploads:/uploads
    - {type: volume, source: bare, target: /bare, volume: {nocopy: true}}
    - ./out:/out
    - ./pages:/app
    - /app/node_modules
  dev:
    <<: *idle
    build: dev
    volumes: ["./dev:/code"]
volumes: {site: , uploads: , bare: }
`

func pagesDockerfile(version string) string {
	return `FROM $REGISTRY_OF_STAND_INS/library/busybox:1.37
COPY . /app
RUN mkdir -p /html /uploads /bare /app/node_modules /app/vendor && chown 33:33 /uploads && chmod 750 /uploads && touch /bare/file && ` +
		`for file in /html/index.html /app/node_modules/version /app/vendor/version; do printf ` + version + ` >$file; done`
}

var _ = Describe("Volumes and binds, after writes, a commit and sleep", asDocker, long, Ordered, ContinueOnFailure, func() {
	var p project
	BeforeAll(func() {
		p = newProject("compose.yaml", mountingProject, "steps/1.sql", "1", "steps/later/2.sql", "2", "local.ini", "[couchdb]", "shop.db", "first", "out/committed", "one",
			"pages/Dockerfile", pagesDockerfile("one"), "pages/main.js", "one", "pages/old.js", "old",
			"pages/.dockerignore", "media\nnotes.db", "pages/media/logo", "logo", "pages/notes.db", "first",
			"dev/Dockerfile", "FROM $REGISTRY_OF_STAND_INS/library/busybox:1.37\nVOLUME /state", "dev/run.sh", "#!/bin/sh\necho one")
		p.up()
		Expect(p.page("/")).To(Equal("200 one"))
		runIn(p.PreviewApp, "app", "sh", "-c", "printf ,second >>/srv/shop.db")
		runIn(p.PreviewApp, "pages", "sh", "-c", "printf written | tee -a /out/generated /app/db.sqlite3 /app/node_modules/.cache /uploads/picture /app/media/upload /app/notes.db; chown -R 33 /app")
		runIn(p.PreviewApp, "dev", "sh", "-c", "printf written >/state/row")
		git(p.folder, "rm", "pages/old.js")
		p.change("pages/Dockerfile", pagesDockerfile("two"), "pages/main.js", "two", "out/committed", "two", "dev/run.sh", "#!/bin/sh\necho two")
		p.up()
		sleepThenWake(p)
	})

	It("serves the new image's built assets from a shared volume", func() { Expect(p.page("/")).To(Equal("200 two")) })

	DescribeTable("are as under Docker", func(service, script, want string) {
		Expect(runIn(p.PreviewApp, service, "sh", "-c", script)).To(Equal(want))
	},
		Entry("a volume has the image's owner and mode", "pages", "stat -c '%u:%g %a' /uploads; cat /uploads/picture", "33:33 750\nwritten"),
		Entry("nocopy leaves one empty", "pages", "ls -A /bare | wc -l", "0"),
		Entry("a walk of a bound folder finds each file once", "app", "find /steps ! -type d | sort; find /steps -maxdepth 1 -type f", "/steps/1.sql\n/steps/later/2.sql\n/steps/1.sql"),
		Entry("a read-only bind cannot be written", "app", "touch /steps/new /out/new 2>&1 | grep -c Read-only", "2"),
		Entry("chown works on a bound file", "app", "chown 5984 /opt/couchdb/etc/local.ini && stat -c %u /opt/couchdb/etc/local.ini", "5984"),
		Entry("a bound database file keeps its rows", "app", "cat /srv/shop.db", "first,second"),
		Entry("one service reads what another wrote, beside the commit's files", "app", "cat /out/generated /out/committed", "writtentwo"),
		Entry("a build's bound source has the commit's code and what was written", "pages", "cat /app/main.js /app/vendor/version /app/db.sqlite3; test ! -e /app/old.js", "twotwowritten"),
		Entry("it has what .dockerignore leaves out, and keeps what is written there", "pages", "cat /app/media/logo /app/media/upload /app/notes.db", "logowrittenfirstwritten"),
		Entry("node_modules is the new image's", "pages", "cat /app/node_modules/version", "two"),
		Entry("a Dockerfile that copies nothing gets its code", "dev", "/code/run.sh", "two"),
		Entry("an image's VOLUME lasts, and volumes_from shows it", "app", "cat /state/row; /code/run.sh", "writtentwo"),
	)
})

const phpProject = `
services:
  web:
    image: nginx:1.28
    ports: ["8080:80"]
    depends_on: [php]
    volumes: [".:/var/www/html:ro", "./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
  php:
    image: php:8.2-fpm
    volumes: [".:/var/www/html"]
`

const phpServer = `server {
  root /var/www/html;
  location ~ \.php$ { include fastcgi_params; fastcgi_param SCRIPT_FILENAME $document_root$fastcgi_script_name; fastcgi_pass php:9000; }
}`

var _ = DescribeTable("PHP-FPM and a stock nginx that bind one project share its uploads, and get each commit's files", asDocker, medium, func(count int) {
	files := []string{"compose.yaml", phpProject, "nginx.conf", phpServer, "index.html", "one", "uploads/.gitkeep", "",
		"upload.php", `<?php echo file_put_contents("uploads/picture", "uploaded"), " ", posix_geteuid();`, "version.php", `<?php echo "one";`}
	for i := range count {
		files = append(files, fmt.Sprintf("library/%d/%d.txt", i%50, i), fmt.Sprint(i))
	}
	p := newProject(files...)
	p.up()
	Expect(p.page("/upload.php")).To(Equal("200 8 33"))
	p.change("index.html", "two", "version.php", `<?php echo "two";`)
	p.up()
	last := count - 1
	Expect([]string{p.page("/"), p.page("/version.php"), p.page("/uploads/picture"), p.page(fmt.Sprintf("/library/%d/%d.txt", last%50, last))}).
		To(HaveExactElements("200 two", "200 two", "200 uploaded", fmt.Sprint("200 ", last)))
},
	Entry("with a few files", 3),
	Entry("with 5,000 files", 5000),
)

var _ = It("loads a SQL seed of 1.3 MB, restarts its database for no other commit, and says that a changed seed takes a restart", asDocker, medium, func() {
	seed := func(rows int) string {
		return "create table notes (line text);\ncopy notes from stdin;\n" + strings.Repeat(strings.Repeat("x", 99)+"\n", rows) + "\\.\n"
	}
	p := newProject("compose.yaml", `
services:
  web: {image: busybox:1.37, init: true, ports: ["8080:8080"], command: httpd -f -p 8080 -h /www, volumes: ["./site:/www:ro"]}
  db: {image: postgres:17, environment: {POSTGRES_PASSWORD: shop}, volumes: ["./seed:/docker-entrypoint-initdb.d"]}
`, "site/index.html", "one", "seed/rows.sql", seed(13000))
	rows := func() string {
		return runIn(p.PreviewApp, "db", "psql", "-U", "postgres", "-Atc", "select count(*) from notes")
	}
	p.up()
	Expect(rows()).To(Equal("13000"))

	database := podsNamed(p.PreviewApp, "db")
	p.change("site/index.html", "two")
	p.up()
	Expect(podsNamed(p.PreviewApp, "db")).To(Equal(database))

	p.change("seed/rows.sql", seed(14000))
	said := Must(p.plugin("up", p.Name, "--build", "--images", cluster.Repository+"/"+p.Namespace+"-{{service}}").CombinedOutput())
	Expect(string(said)).To(ContainSubstring("That takes kubectl preview restart"))
	ready(p.PreviewApp)
	Expect(rows()).To(Equal("13000"))
})
