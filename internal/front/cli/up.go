package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const defaultTimeout = span(10 * time.Minute)

type upFlags struct {
	set             *pflag.FlagSet
	project         projectFlags
	building        buildFlags
	build           bool
	image, dataFrom string
	ttl, timeout    span
	port, replicas  int32
	env             []string
}

func (s *session) up() *cobra.Command {
	f := upFlags{timeout: defaultTimeout}
	command := s.withOutput(s.command(&cobra.Command{
		Use:   "up [NAME] [--image IMAGE | -f FILE]",
		Short: "Create or update a preview, wait for it, and print its URL",
		Example: "  kubectl preview up --build --images 'registry.example.com/shop-{{service}}:{{content}}'    # the folder's Compose file\n" +
			"  kubectl preview up checkout --image nginxinc/nginx-unprivileged:1.28-alpine --ttl 2h\n" +
			"  kubectl preview up -f preview.yaml --image registry.example.com/shop:4f2a9c1",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 0 && len(f.project.files) == 0 && !f.usesFolder() {
				return fmt.Errorf("name one preview or a file, or go to a folder that has a Compose file: %s", command.UseLine())
			}
			return f.check()
		},
	}, func(ctx context.Context, args []string) error { return s.runUp(ctx, &f, args) }))
	f.add(command.Flags())
	s.dataFromFlag(command, &f.dataFrom, "the `snapshot` that a new preview starts with")
	return s.withChecks(command)
}

func (s *session) runUp(ctx context.Context, f *upFlags, args []string) error {
	changes, err := s.changes(ctx, f, args)
	if err != nil {
		return err
	}
	for i := range changes {
		changes[i].dataFrom = f.dataFrom
	}
	previews, err := s.applyAll(ctx, changes)
	if err != nil {
		return err
	}
	return s.awaitAll(ctx, previews, time.Duration(f.timeout))
}

// changes gives one change for a name or a Compose project, or one for each preview in the manifests.
func (s *session) changes(ctx context.Context, f *upFlags, args []string) ([]change, error) {
	files := f.project.files
	isProject, err := areCompose(files)
	switch {
	case err != nil:
		return nil, err
	case len(files) == 0 && !f.usesFolder():
		return []change{{key: client.ObjectKey{Namespace: s.namespace, Name: args[0]}, edit: f.edit}}, nil
	case len(files) == 0 || isProject:
		only, err := s.composeChange(ctx, f, args)
		return []change{only}, err
	case f.asksForCompose():
		return nil, fmt.Errorf("%s is no Compose file, so --build, --images, --profile and --env-file do not apply", files[0])
	default:
		return s.manifestChanges(f, args)
	}
}

// nameOr is the NAME on the command line, if there is one.
func nameOr(args []string, fallback string) string {
	if len(args) > 0 {
		return args[0]
	}
	return fallback
}

func (f *upFlags) add(set *pflag.FlagSet) {
	f.set = set
	f.set.StringArrayVarP(&f.project.files, "filename", "f", nil,
		"a file of PreviewApps, - for standard input, or a Compose file; may be repeated. NAME and the other flags override it")
	f.set.BoolVar(&f.build, "build", false, "build and push the Compose project's images first, with what is not committed yet")
	f.project.add(f.set)
	f.building.add(f.set)
	f.set.StringVar(&f.image, "image", "", "the app's image")
	f.set.Var(&f.ttl, "ttl", "the lifetime from now, such as 2h or 3d; a new preview gets 10m without it")
	f.set.Int32Var(&f.port, "port", 0, "the port that the app listens on; a new preview gets 8080 without it")
	f.set.Int32Var(&f.replicas, "replicas", 0, "the number of app pods, from 1 to 3")
	f.set.StringArrayVar(&f.env, "env", nil, "NAME=VALUE sets a variable, and NAME- removes it; may be repeated")
	f.set.Var(&f.timeout, "timeout", "how long to wait")
}

func (f *upFlags) check() error {
	for _, entry := range f.env {
		if !strings.Contains(entry, "=") && !strings.HasSuffix(entry, "-") {
			return fmt.Errorf("--env %s: write NAME=VALUE, or NAME- to remove a variable", entry)
		}
	}
	switch {
	case f.ttl != 0 && f.ttl < span(time.Minute):
		return errors.New("--ttl must be at least 1m")
	case f.set.Changed("replicas") && f.replicas < 1:
		return errors.New("--replicas must be at least 1")
	case f.set.Changed("image") && f.image == "":
		return errors.New("--image is empty")
	}
	return nil
}

// edit changes only what a flag names, and then checks the result.
func (f *upFlags) edit(preview *v1alpha1.PreviewApp) error {
	spec := &preview.Spec
	spec.Image, spec.Replicas = cmp.Or(v1alpha1.Image(f.image), spec.Image), cmp.Or(f.replicas, spec.Replicas)
	if f.set.Changed("port") {
		spec.Port = cmp.Or(spec.Port, &v1alpha1.Port{})
		spec.Port.ContainerPort = f.port
	}
	if f.ttl != 0 {
		actions.SetLifetime(preview, time.Duration(f.ttl), time.Now())
	}
	for _, entry := range f.env {
		spec.Env = editEnv(spec.Env, entry)
	}
	return checkPreview(preview)
}

// editEnv applies one --env, which is NAME=VALUE or NAME-.
func editEnv(env []v1alpha1.EnvVar, entry string) []v1alpha1.EnvVar {
	name, value, sets := strings.Cut(entry, "=")
	if !sets {
		return slices.DeleteFunc(env, func(variable v1alpha1.EnvVar) bool { return variable.Name == strings.TrimSuffix(name, "-") })
	}
	if i := slices.IndexFunc(env, func(variable v1alpha1.EnvVar) bool { return variable.Name == name }); i >= 0 {
		env[i] = v1alpha1.EnvVar{Name: name, Value: value}
		return env
	}
	return append(env, v1alpha1.EnvVar{Name: name, Value: value})
}

// checkPreview finds, before anything is written, what the API server would accept but the manager could not run.
func checkPreview(preview *v1alpha1.PreviewApp) error {
	switch spec := &preview.Spec; {
	case spec.Image == "":
		return fmt.Errorf("%s has no image; give one with --image", preview.Name)
	case spec.ExpiresAt != nil && !spec.ExpiresAt.After(time.Now()):
		return fmt.Errorf("the expiresAt of %s has passed; change it, or pass --ttl", preview.Name)
	}
	if err := workload.Check(preview.AppSpec()); err != nil {
		return fmt.Errorf("%s: %w", preview.Name, err)
	}
	return nil
}
