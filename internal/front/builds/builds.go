// Package builds makes and pushes the images of a Compose project, with Docker, Podman or Buildah.
package builds

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

// DefaultPlatform is not this machine's: a Mac would make images that most nodes cannot run.
const DefaultPlatform = "linux/amd64"

// Options say how a project is built.
type Options struct {
	// Root is the repository's folder, from which a build's paths count, and Folder is the Compose file's.
	Root, Folder string
	// Builder and Platform are the user's choices, or empty.
	Builder, Platform string
	// Parallel bounds the builders that run at once.
	Parallel int
	// Rebuild builds an image even if the registry has it, and without the builder's cache.
	Rebuild bool
	// Naming tells what an image's name stands for.
	Naming func(compose.Build) Naming
	// Recheck fails if a build's files have changed since it was named.
	Recheck func(compose.Build) error
	// MayRename is for a caller that runs the images by their digests. A tag is then never overwritten, since others may run it too.
	MayRename bool
}

// Image is a build's result in the registry.
type Image struct {
	// Planned is the name in the converted spec, and Name the one in the registry. They differ only under MayRename.
	Planned, Name    string
	Digest, Platform string
}

// task is one build on its way.
type task struct {
	compose.Build
	result Image
	row    *row
	// bases holds the builds that it starts from, by the name of their context.
	bases  map[string]*task
	isBase bool
	// inRegistry is closed once the result has its digest.
	inRegistry chan struct{}
}

type run struct {
	Options
	builder func() (builder, error)
	slots   *semaphore.Weighted
}

// Run builds side by side what the registry lacks. The first failure stops the rest. Nothing but a base is pushed
// before every build has succeeded, so that no preview runs a part of a commit that does not build.
func Run(ctx context.Context, all []compose.Build, options Options, display *Display) ([]Image, error) {
	r := run{Options: options, slots: semaphore.NewWeighted(int64(options.Parallel))}
	r.builder = sync.OnceValues(func() (builder, error) { return findBuilder(ctx, options.Builder) })
	tasks := r.link(all, display)
	defer display.start()()
	err := each(ctx, tasks, r.build)
	if err == nil {
		err = each(ctx, tasks, r.push)
	}
	var images []Image
	var lacking []string
	for _, t := range tasks {
		if images = append(images, t.result); t.result.Digest == "" {
			lacking = append(lacking, t.row.name)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nNot pushed: %s", err, strings.Join(lacking, ", "))
	}
	return images, nil
}

// link finds each build's bases, which the converter has put before it.
func (r run) link(all []compose.Build, display *Display) (tasks []*task) {
	for _, build := range all {
		t := &task{Build: build, row: display.add(build.Services[0]), bases: map[string]*task{}, inRegistry: make(chan struct{})}
		t.result = Image{Planned: build.Image, Name: build.Image, Platform: cmp.Or(r.Platform, build.Platform, DefaultPlatform)}
		t.Contexts = maps.Clone(build.Contexts)
		for name, context := range t.Contexts {
			if i := slices.IndexFunc(tasks, func(base *task) bool { return context == imageContext+base.Image }); i >= 0 {
				t.bases[name], tasks[i].isBase = tasks[i], true
			}
		}
		tasks = append(tasks, t)
	}
	return tasks
}

func each(ctx context.Context, tasks []*task, step func(context.Context, *task) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, t := range tasks {
		group.Go(func() error {
			err := step(ctx, t)
			switch {
			case err == nil:
				return nil
			case ctx.Err() != nil:
				t.row.set("stopped")
				return ctx.Err()
			default:
				t.row.set("failed")
				return fmt.Errorf("service %s: %w", strings.Join(t.Services, ", "), err)
			}
		})
	}
	return group.Wait()
}

func (r run) build(ctx context.Context, t *task) error {
	for _, name := range slices.Sorted(maps.Keys(t.bases)) {
		base := t.bases[name]
		t.row.set("waiting for " + base.row.name)
		select {
		case <-base.inRegistry:
			// Under the tag, the builder might use an older image that it has kept.
			t.Contexts[name] = imageContext + repositoryOf(base.result.Name) + "@" + base.result.Digest
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if t.result.Name, t.result.Digest = r.choose(ctx, t); t.result.Digest != "" {
		t.row.set("the registry has " + t.result.Name + " already")
		close(t.inRegistry)
		return nil
	}
	err := r.withBuilder(ctx, func(b builder) error {
		t.row.begin(fmt.Sprintf("building %s for %s with %s", t.result.Name, t.result.Platform, b.program))
		if err := b.build(ctx, t, r.Options); err != nil {
			return err
		}
		return r.Recheck(t.Build)
	})
	if err != nil {
		return err
	}
	if t.row.end("built"); t.isBase {
		return r.push(ctx, t)
	}
	return nil
}

func (r run) push(ctx context.Context, t *task) error {
	if t.result.Digest != "" {
		return nil
	}
	err := r.withBuilder(ctx, func(b builder) (err error) {
		t.row.begin("pushing")
		t.result.Digest, err = b.push(ctx, t)
		return err
	})
	if err == nil {
		t.row.end("pushed " + t.result.Name)
	} else if t.result.Digest = r.standIn(ctx, t); t.result.Digest != "" {
		t.row.set("the registry has " + t.result.Name + " already, and that image stays, since its tag is immutable")
	} else {
		return err
	}
	close(t.inRegistry)
	return nil
}

func (r run) withBuilder(ctx context.Context, work func(builder) error) error {
	b, err := r.builder()
	if err != nil {
		return err
	}
	if err := r.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.slots.Release(1)
	return work(b)
}
