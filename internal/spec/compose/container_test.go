package compose_test

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = DescribeTable("A service's keys", func(keys string, want OmegaMatcher) {
	Expect(convert(web(keys, "mail: {image: mailhog/mailhog, ports: ['1080:8025']}")+"x-preview: {generatedSecrets: [PW]}",
		".env", "A=from-env\nPW=on-a-laptop", "a.env", "B=$A\nC=1\nPW=x", "b.env", "C=2\r\nD='$E'\r\n")).To(want)
},
	Entry("keep a dollar sign from Kubernetes", `environment: {A: "$$(date) $$$$ ${A}"}`, haveA("$$(date) $$$$ from-env")),
	Entry("take env files in order, and then their own", "env_file: [a.env, b.env, {path: none, required: false}], environment: [B=own, A, UNSET]",
		WithTransform(func(r compose.Result) map[string]string { return envOf(r.Spec.Container) }, Equal(map[string]string{"A": "from-env", "B": "own", "C": "2", "D": "$$E"}))),
	Entry("note a variable that is not set", `environment: {A: "${MISSING}"}`, And(haveA(""), haveNote("${MISSING} is not set"))),
	Entry("lead localhost to a URL", `environment: {A: "http://localhost/a,http://127.0.0.1:1080,http://localhost:5432,http://localhost.example.com"}`,
		haveA("$(PREVIEW_URL)/a,$(PREVIEW_URL_MAIL),http://localhost:5432,http://localhost.example.com")),
	Entry("refer to what only the cluster knows", `environment: {A: "${PREVIEW_HOST:-x} ${PREVIEW_URL_WEB} $PREVIEW_URL_MAIL ${PW}", PW: "${PW}"}`,
		And(haveA("$(PREVIEW_HOST) $(PREVIEW_URL) $(PREVIEW_URL_MAIL) $(PW)"), HaveField("Spec.Env", HaveLen(1)))),
	Entry("give no PORT, and the image's user", "", HaveField("Spec", And(HaveField("Port.SetEnv", HaveValue(BeFalse())), HaveField("RunAsImageUser", HaveValue(BeTrue()))))),
	Entry("take a numeric user", "user: '33:34'", HaveField("Spec", And(
		HaveField("RunAsUser", HaveValue(BeEquivalentTo(33))), HaveField("RunAsGroup", HaveValue(BeEquivalentTo(34))), HaveField("RunAsImageUser", BeNil())))),
	Entry("split a command", `entrypoint: run, command: "a 'b c' $$X"`, HaveField("Spec", And(HaveField("Command", []string{"run"}), HaveField("Args", []string{"a", "b c", "$$X"})))),
	Entry("clear an entry point", "entrypoint: [], command: [a]", HaveField("Spec", And(HaveField("Command", []string{"a"}), HaveField("Args", BeEmpty())))),
	Entry("probe through a shell", `healthcheck: {test: "ping $$USER ${PW}"}`, HaveField("Spec.HealthCommand", []string{"/bin/sh", "-c", "ping $$USER $${PW}"})),
	Entry("quote a probe that needs a secret", `healthcheck: {test: [CMD, "it's", "-p${PW}"]}`, HaveField("Spec.HealthCommand", []string{"/bin/sh", "-c", `exec 'it'\''s' '-p'"$${PW}"''`})),
	Entry("turn a probe off", "healthcheck: {test: [NONE]}", HaveField("Spec.HealthCommand", BeEmpty())),
	Entry("reserve little for a limit", "mem_limit: 1g, deploy: {resources: {limits: {cpus: '0.5'}}}", HaveField("Spec.Resources", And(
		HaveField("Limits.Memory.String()", "1Gi"), HaveField("Limits.CPU.String()", "500m"), HaveField("Requests.Memory.String()", "32Mi")))),
	Entry("pass over what is harmless", "restart: always, labels: [a], logging: {driver: none}, privileged: false, x-other: 1", HaveField("Notes", BeEmpty())),
	Entry("note what is dropped", "dns: [192.0.2.1]", haveNote("compose.yaml:2: service web: dns: dropped")),
)

var hashed = regexp.MustCompile(`-[0-9a-f]{8}$`)

// mounts lists the app's mounts and files, without the hashes in the volumes' names.
func mounts(result compose.Result) string {
	var parts []string
	for _, mount := range result.Spec.Mounts {
		volume, _ := named(result, "app").Volume(mount)
		parts = append(parts, fmt.Sprint(mount.MountPath, "=", hashed.ReplaceAllString(string(volume.Name), ""), "(", volume.Size, volume.Medium, ")"))
	}
	for _, files := range result.Spec.Files {
		for _, entry := range workload.Entries(files) {
			parts = append(parts, fmt.Sprintf("%s=%q%s", path.Join(string(files.MountPath), string(entry.Path)), Must(workload.Bytes(entry.Content)), map[bool]string{true: "x"}[entry.Executable]))
		}
	}
	return strings.Join(parts, " ")
}

var _ = DescribeTable("Mounts", func(keys, want string) {
	Expect(mounts(convert(web(keys)+"volumes: {my_data: {x-preview: {size: 5Gi}}, modules: }\nsecrets: {key: {file: link}}\nconfigs: {c: {content: 'a$$b'}}",
		"run.sh*", "#!", "conf/a", "1", "conf/sub/b", "\xff", "src/main.js", "code", "uploads/.gitkeep", "", "link@", "conf/../conf/a"))).To(Equal(want))
},
	Entry("of a named volume", "volumes: ['my_data:/data']", "/data=my-data(5Gi)"),
	Entry("of a folder that the repository lacks, or keeps empty", "volumes: ['./db/files:/a', './uploads:/b', '${PWD}/db/files:/c']", "/a=db-files(1Gi) /b=uploads(1Gi) /c=db-files(1Gi)"),
	Entry("of scratch space", "tmpfs: [/a, '/b:size=1m'], shm_size: 1m", "/a=tmpfs(Memory) /b=tmpfs-1mi(1MiMemory) /dev/shm=tmpfs-1mi-2(1MiMemory)"),
	Entry("of a file and a folder", "volumes: ['./run.sh:/run.sh', './conf:/etc/x:ro']", `/run.sh="#!"x /etc/x/a="1" /etc/x/sub/b="\xff"`),
	Entry("of secrets and configs", "secrets: [key], configs: [{source: c, target: /etc/c, mode: 0555}]", `/etc/c="a$b"x /run/secrets/key="1"`),
	Entry("but not of a file that is missing, or the clock", "volumes: ['./.env.local:/app/.env', '/etc/localtime:/etc/localtime:ro']", ""),
)

var _ = It("keeps the data of a database whose volume is mounted beside it", func() {
	result := convert(web("", "db: {image: 'postgres:16', volumes: ['rows:/data']}", "new: {image: 'postgres:18', volumes: ['more:/var/lib/postgresql']}") + "volumes: {rows: , more: }")
	Expect(named(result, "db").Mounts).To(ContainElement(HaveField("MountPath", BeEquivalentTo("/var/lib/postgresql/data"))))
	Expect(named(result, "new").Mounts).To(HaveLen(1))
	result = convert(web("", "db: {image: 'postgres:16', environment: [PGDATA=/pg], volumes: ['./logs:/logs']}", "own: {image: 'postgres:16', user: '70', volumes: ['./own:/var/lib/postgresql/data']}"))
	Expect(named(result, "db").Mounts).To(ContainElement(HaveField("MountPath", BeEquivalentTo("/pg"))))
	Expect(envOf(named(result, "own").Container)).To(HaveKeyWithValue("PGDATA", "/var/lib/postgresql/data/pgdata"))
})

var _ = It("leaves what git ignores out of a mounted folder", func() {
	files := repository(web("volumes: ['./site:/site:ro']"), "site/.env", "KEY=mine", "site/index.html", "page")
	result := Must(compose.Convert(files, compose.Options{Untracked: func(name string) bool { return name == "site/.env" }}))
	Expect(mounts(result)).To(Equal(`/site/index.html="page"`))
	Expect(result).To(haveNote("site/.env is left out"))
})
