package builds

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const imageContext = "docker-image://"

var programs = []string{"docker", "podman", "buildah"}

// dialect is the set of flags that a builder takes.
type dialect int

const (
	buildx dialect = iota
	// classicDocker is Docker without its buildx plugin.
	classicDocker
	// buildah is also Podman's, which may be installed under the name docker.
	buildah
)

type builder struct {
	program string
	dialect dialect
}

func findBuilder(ctx context.Context, named string) (builder, error) {
	installed := func(program string) bool { _, err := exec.LookPath(program); return err == nil }
	b := builder{program: named, dialect: buildah}
	switch i := slices.IndexFunc(programs, installed); {
	case named != "" && !slices.Contains(programs, named):
		return b, fmt.Errorf("--builder %s: write docker, podman or buildah", named)
	case named != "" && !installed(named):
		return b, fmt.Errorf("--builder %s: it is not on the PATH. Install it, or name another", named)
	case i < 0:
		return b, errors.New("none of docker, podman and buildah is on the PATH. Install one")
	case named == "":
		b.program = programs[i]
	}
	if b.program == "docker" {
		if version, err := exec.CommandContext(ctx, "docker", "buildx", "version").Output(); err != nil {
			b.dialect = classicDocker
		} else if !strings.HasPrefix(string(version), "buildah") {
			b.dialect = buildx
		}
	}
	return b, nil
}

const installBuildx = "Install the package docker-buildx-plugin or docker-buildx, or pass --builder podman"

// noCacheExport matches buildx's refusal of cache_to, which its default driver lacks. Compose ignores a cache that the builder lacks.
var noCacheExport = regexp.MustCompile(`(?i)cache export (feature )?is (currently )?not supported`)

// needsBuildKit does not match the advice with which Docker's classic builder starts every build.
var needsBuildKit = regexp.MustCompile(`requires BuildKit|BuildKit is enabled but|(?i:dockerfile parse error)`)

func (b builder) build(ctx context.Context, t *task, o Options) error {
	_, noOwnIgnoreFile := os.Stat(o.local(t.Dockerfile + ".dockerignore"))
	if b.dialect == classicDocker && (len(t.Contexts)+len(t.Secrets)+len(t.SSH) > 0 || noOwnIgnoreFile == nil) {
		return errors.New("docker needs buildx for secrets, SSH, additional contexts, another service's image as a base, and a Dockerfile's own .dockerignore. " + installBuildx)
	}
	dockerfile := t.Dockerfile
	if t.Inline != "" {
		folder, err := os.MkdirTemp("", "dockerfile")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		dockerfile = filepath.Join(folder, "Dockerfile")
		if err := os.WriteFile(dockerfile, []byte(t.Inline), 0o600); err != nil {
			return err
		}
	} else if !t.Remote {
		dockerfile = o.local(dockerfile)
	}
	args, env := b.arguments(t, o, dockerfile)
	from, to := b.cacheFlags("from", t.CacheFrom, o, t.row), b.cacheFlags("to", t.CacheTo, o, t.row)
	err := b.run(ctx, t.row, o.Folder, env, slices.Concat(args, from, to, []string{o.local(t.Context)}))
	if err != nil && len(to) > 0 && noCacheExport.MatchString(t.row.output()) {
		t.row.note("cache_to is left out, since this builder cannot export a cache. One from docker buildx create --use can.")
		err = b.run(ctx, t.row, o.Folder, env, slices.Concat(args, from, []string{o.local(t.Context)}))
	}
	switch {
	case err == nil:
		return nil
	case b.dialect == classicDocker && needsBuildKit.MatchString(t.row.output()):
		return fmt.Errorf("docker could not build it without buildx. %s%s", installBuildx, t.row.quote())
	default:
		return fmt.Errorf("%s could not build it (%w)%s", b.program, err, t.row.quote())
	}
}

// arguments gives the command line up to its caches and context, and the variables that hold its secrets.
func (b builder) arguments(t *task, o Options, dockerfile string) (args, env []string) {
	switch b.dialect {
	case buildx:
		// A builder in a container keeps its result to itself without --load. An attestation would give an unchanged image a new digest.
		args, env = []string{"buildx", "build", "--load", "--progress=plain"}, []string{"BUILDX_NO_DEFAULT_ATTESTATIONS=1"}
	case classicDocker:
		args = []string{"build", "--force-rm"}
	case buildah:
		args = []string{"build", "--format=docker", "--layers", "--force-rm"} // The default format has no SHELL instruction.
	}
	args = append(args, "--platform="+t.result.Platform, "--tag="+t.result.Name, "--file="+dockerfile, "--label="+recipeLabel+"="+t.recipe())
	if o.Rebuild {
		args = append(args, "--no-cache")
	}
	if t.Target != "" {
		args = append(args, "--target="+t.Target)
	}
	for _, key := range slices.Sorted(maps.Keys(t.Args)) {
		args = append(args, "--build-arg="+key+"="+t.Args[key])
	}
	for _, key := range slices.Sorted(maps.Keys(t.Contexts)) {
		args = append(args, "--build-context="+key+"="+o.local(t.Contexts[key]))
	}
	for i, id := range slices.Sorted(maps.Keys(t.Secrets)) {
		if secret := t.Secrets[id]; secret.File != "" {
			args = append(args, "--secret=id="+id+",src="+o.local(secret.File))
		} else {
			// The variable is not the file's own, which could be one that steers the builder, such as DOCKER_HOST.
			variable := fmt.Sprint("PREVIEW_BUILD_SECRET_", i)
			args, env = append(args, "--secret=id="+id+",env="+variable), append(env, variable+"="+secret.Value)
		}
	}
	for _, id := range t.SSH {
		args = append(args, "--ssh="+id)
	}
	return args, env
}

// local turns a path from the repository's root into one on this machine, and leaves a URL.
func (o Options) local(path string) string {
	if strings.Contains(path, "://") || strings.HasPrefix(path, "git@") {
		return path
	}
	return filepath.Join(o.Root, path)
}

// pushedDigest matches a file of --digestfile, and the last line of docker push.
var pushedDigest = regexp.MustCompile(`(?:^|digest: )(sha256:[0-9a-f]{64})\b`)

// push takes the digest from the builder. The registry might give that of another push to the same tag.
func (b builder) push(ctx context.Context, t *task) (digest string, err error) {
	folder, err := os.MkdirTemp("", "digest")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	args, file := []string{"push"}, filepath.Join(folder, "digest")
	if b.dialect == buildah {
		args = append(args, "--digestfile="+file)
	}
	if err := b.run(ctx, t.row, "", nil, append(args, t.result.Name)); err != nil {
		return "", fmt.Errorf("%s could not push %s (%w). Check that the repository exists, and that you have signed in with %[1]s login%[4]s", b.program, t.result.Name, err, t.row.quote())
	}
	written, _ := os.ReadFile(file) //nolint:gosec // The folder is ours.
	match := pushedDigest.FindStringSubmatch(string(written) + "\n" + t.row.output())
	if match == nil {
		return "", errors.New(b.program + " has pushed its image, but did not tell the digest. Choose another --builder")
	}
	return match[1], nil
}

// run lets the builder tidy up when it is stopped.
func (b builder) run(ctx context.Context, output *row, folder string, env, args []string) error {
	command := exec.CommandContext(ctx, b.program, args...) //nolint:gosec // The program is one of three, and no shell reads the arguments.
	command.Dir, command.Stdout, command.Stderr = folder, output, output
	command.Env = append(command.Environ(), env...)
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, 5*time.Second
	defer output.flush()
	if err := command.Run(); !errors.Is(err, exec.ErrWaitDelay) { // That is a success, after which a daemon of the builder's holds the pipe.
		return err
	}
	return nil
}
