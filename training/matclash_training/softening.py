"""Goes once the audit leaves the temperature to the learner."""

from matclash_training.ppo.temperature import with_entropy as softened

__all__ = ["softened"]
