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
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/actions"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const defaultTimeout = span(10 * time.Minute)

type upFlags struct {
	set            *pflag.FlagSet
	project        projectFlags
	building       buildFlags
	build          bool
	image          string
	ttl, timeout   span
	port, replicas int32
	env            []string
}

func (s *session) up() *cobra.Command {
	f := upFlags{timeout: defaultTimeout}
	command := s.withOutput(s.command(&cobra.Command{
		Use:   "up [NAME] [--image IMAGE | -f FILE]",
		Short: "Create or update a preview, wait for it, and print its URL",
		Example: "  kubectl preview up --build --images 'registry.example.com/shop-{{service}}:{{sha}}'    # the folder's Compose file\n" +
			"  kubectl preview up checkout --image nginxinc/nginx-unprivileged:1.28-alpine --ttl 2h\n" +
			"  kubectl preview up -f preview.yaml --image registry.example.com/shop:4f2a9c1",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 0 && len(f.project.files) == 0 && !f.usesFolder() {
				return fmt.Errorf("name one preview or a file, or go to a folder that has a Compose file: %s", command.UseLine())
			}
			return f.check()
		},
	}, func(ctx context.Context, args []string) error {
		changes, err := s.changes(ctx, &f, args)
		if err != nil {
			return err
		}
		previews, err := s.applyAll(ctx, changes)
		if err != nil {
			return err
		}
		return s.awaitAll(ctx, previews, time.Duration(f.timeout))
	}))
	f.set = command.Flags()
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
	return command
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

// changes gives one change for a name or a Compose project, or one for each preview in the files.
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

func (s *session) manifestChanges(f *upFlags, args []string) (changes []change, err error) {
	fileOf := map[client.ObjectKey]string{}
	for _, file := range f.project.files {
		manifests, err := readManifests(file, s.In)
		if err != nil {
			return nil, err
		}
		if count := len(changes) + len(manifests); count > 1 && (len(args) > 0 || f.image != "") {
			holder := file + " holds"
			if len(changes) > 0 {
				holder = "the files hold at least"
			}
			return nil, fmt.Errorf("%s %d previews, so they cannot all take one NAME or --image", holder, count)
		}
		for _, manifest := range manifests {
			key := client.ObjectKey{Namespace: cmp.Or(manifest.Namespace, s.namespace), Name: slices.Concat(args, []string{manifest.Name})[0]}
			switch {
			case s.namespaceGiven && key.Namespace != s.namespace:
				return nil, fmt.Errorf("%s puts %s in namespace %s, but -n says %s", file, manifest.Name, key.Namespace, s.namespace)
			case fileOf[key] != "":
				return nil, fmt.Errorf("%s is there twice, in %s and in %s. Manifests are not merged, so keep one of them", key.Name, fileOf[key], file)
			}
			fileOf[key] = file
			changes = append(changes, change{key: key, edit: func(preview *v1alpha1.PreviewApp) error {
				next := manifest.DeepCopy()
				if len(next.Spec.VolumeOrigins) > 0 { // It is the output of convert.
					workload.KeepVolumes(next.AppSpec(), preview.AppSpec())
				}
				adopt(preview, next)
				return f.edit(preview)
			}})
		}
	}
	return changes, nil
}

// adopt gives a preview a manifest's spec. One that names no lifetime leaves the deadline as it is.
func adopt(preview, manifest *v1alpha1.PreviewApp) {
	actions.ForgetRequests(manifest)
	delete(manifest.Annotations, v1alpha1.AnnotationCreator)
	preview.Labels, preview.Annotations = labels.Merge(preview.Labels, manifest.Labels), labels.Merge(preview.Annotations, manifest.Annotations)
	preview.Spec.AppSpec, preview.Spec.Replicas = manifest.Spec.AppSpec, manifest.Spec.Replicas
	if ttl := manifest.Spec.TTLSeconds; ttl != 0 {
		actions.SetLifetime(preview, time.Duration(ttl)*time.Second, time.Now())
	}
	if manifest.Spec.ExpiresAt != nil {
		preview.Spec.ExpiresAt = manifest.Spec.ExpiresAt
	}
}

// edit changes only what a flag names.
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
		name, value, set := strings.Cut(entry, "=")
		named := func(variable v1alpha1.EnvVar) bool { return variable.Name == name }
		if !set {
			name = strings.TrimSuffix(name, "-")
			spec.Env = slices.DeleteFunc(spec.Env, named)
		} else if i := slices.IndexFunc(spec.Env, named); i >= 0 {
			spec.Env[i] = v1alpha1.EnvVar{Name: name, Value: value}
		} else {
			spec.Env = append(spec.Env, v1alpha1.EnvVar{Name: name, Value: value})
		}
	}
	switch {
	case spec.Image == "":
		return fmt.Errorf("%s has no image; give one with --image", preview.Name)
	case spec.ExpiresAt != nil && !spec.ExpiresAt.After(time.Now()):
		return fmt.Errorf("the expiresAt of %s has passed; change it, or pass --ttl", preview.Name)
	}
	if err := workload.Check(&spec.AppSpec); err != nil {
		return fmt.Errorf("%s: %w", preview.Name, err)
	}
	return nil
}
