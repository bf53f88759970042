package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/printers"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/grant"
)

func (s *session) convert() *cobra.Command {
	var f projectFlags
	var offline bool
	command := s.withOutput(&cobra.Command{
		Use: "convert [NAME]", Short: "Print the PreviewApp for a Compose project, with notes on what differs", Args: cobra.MaximumNArgs(1),
		Example: "  kubectl preview convert --images 'registry.example.com/shop-{{service}}:{{content}}'",
		RunE: func(command *cobra.Command, args []string) error {
			if !offline {
				f.configs = &configReader{}
			}
			p, err := s.readProject(command.Context(), &f)
			if err != nil {
				return err
			}
			if len(p.Unsealed) > 0 {
				s.say("warning: this manifest shows private values as text: %s. Do not apply, commit or share it. kubectl preview up seals them.", strings.Join(p.Unsealed, ", "))
			}
			p.Spec.ImageConfigs = configsThatRun(&p.Spec)
			return s.printManifest(p.manifest(nameOr(args, p.name)))
		},
	})
	command.Flags().StringArrayVarP(&f.files, "filename", "f", nil, filesUsage)
	f.add(command.Flags())
	command.Flags().BoolVar(&offline, "offline", false, "ask no registry for its images' configs")
	command.Flags().BoolVar(&f.explain, "explain", false, "also print what was decided and needs nothing from you")
	return command
}

// configsThatRun is the part of the record that is worth its lines in a manifest. Without it, a later up would take these images for unread, and could drop their volumes.
func configsThatRun(spec *v1alpha1.AppSpec) []v1alpha1.ImageConfig {
	workloads := workload.All(spec)
	return slices.DeleteFunc(spec.ImageConfigs, func(config v1alpha1.ImageConfig) bool {
		return config.Unread || !slices.ContainsFunc(workloads, func(w workload.Workload) bool { return w.Image == config.Image })
	})
}

// manifest is a PreviewApp with a copy of the project's spec.
func (p *project) manifest(name string) *v1alpha1.PreviewApp {
	return &v1alpha1.PreviewApp{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.KindPreviewApp},
		ObjectMeta: metav1.ObjectMeta{Name: name, Annotations: map[string]string{v1alpha1.AnnotationServices: grant.Services(p.Services).String()}},
		Spec:       v1alpha1.PreviewAppSpec{AppSpec: *p.Spec.DeepCopy()},
	}
}

func (s *session) printManifest(preview *v1alpha1.PreviewApp) error {
	if s.output == "json" {
		return new(printers.JSONPrinter).PrintObj(preview, s.Out)
	}
	return new(printers.YAMLPrinter).PrintObj(preview, s.Out)
}
