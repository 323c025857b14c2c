"""Train the acoustic network. Run it again after a stop, and it goes on where it was. See docs/training.md."""

from simulation.cache import Cache, Files, Scratch, Step
from simulation.corpus.datasets import datasets
from training import commands
from training.acoustic import stages
from training.acoustic.export import export
from training.acoustic.train import train

if __name__ == "__main__":
    parser = commands.parser("training", __doc__)
    parser.add_argument("--tiny", action="store_true", help="a few clips and steps, to see that every step runs")
    arguments = parser.parse_args()
    cache, model = Cache(arguments.work), arguments.model or arguments.work / "model"
    steps = datasets(Files(arguments.data), Files(arguments.start, "am/*"), 0.03 if arguments.tiny else 1)
    steps = {name: steps[name] for name in (*stages.STAGES[-1].mix, "talk", "room-real")}
    plan = stages.TINY if arguments.tiny else stages.STAGES
    export(*cache.results([Step(train, steps, Files(arguments.measuring.folder), plan, Scratch())])[0], model)
    commands.finish(model, arguments.data)
