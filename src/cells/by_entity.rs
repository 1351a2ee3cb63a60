//! A value for each entity, in a plain array.
//!
//! Each cell reads eight others in every generation. `Query::get` would take most of the time for
//! that, so a system first copies what it needs into one of these.

use bevy::ecs::entity::EntityIndex;
use bevy::prelude::*;

#[derive(Default)]
pub struct ByEntity<T> {
    /// By the entity's index. The last is the default, which stands for any entity beyond.
    values: Vec<T>,
}

impl<T: Copy + Default> ByEntity<T> {
    /// Replaces all the values.
    pub fn fill(&mut self, values: impl Iterator<Item = (Entity, T)>) {
        self.values.fill(T::default());
        for (entity, value) in values {
            let index = entity.index_u32() as usize;
            if index + 1 >= self.values.len() {
                self.values.resize(index + 2, T::default());
            }
            self.values[index] = value;
        }
    }

    /// The value of each entity, or the default where there is none.
    #[inline]
    pub fn get(&self, entities: &[Option<EntityIndex>; 8]) -> [T; 8] {
        let mut found = [T::default(); 8];
        let Some(last) = self.values.len().checked_sub(1) else {
            return found;
        };
        for (value, entity) in found.iter_mut().zip(entities) {
            let index = entity.map_or(u32::MAX, EntityIndex::index) as usize;
            *value = self.values[index.min(last)];
        }
        found
    }
}
