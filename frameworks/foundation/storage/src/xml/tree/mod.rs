//! `NSXMLNode` and its subclasses: a document as a tree that can be read, changed and written.

mod document;
mod element;
mod writing;

use std::iter::successors;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foundation_core::prelude::*;

use self::document::NSXMLDocument;
use self::element::NSXMLElement;

const DOCUMENT: usize = 1;
const ELEMENT: usize = 2;
const ATTRIBUTE: usize = 3;
const NAMESPACE: usize = 4;
const INSTRUCTION: usize = 5;
const COMMENT: usize = 6;
const TEXT: usize = 7;

type Nodes = Mutable<Vec<Retained<NSXMLNode>>>;

#[derive(Default, Owner)]
pub struct Node {
    kind: Cell<usize>,
    name: Mutable<Option<String>>,
    /// An element's value is in its children.
    value: Mutable<Option<String>>,
    uri: Mutable<Option<String>>,
    parent: Weak<NSXMLNode>,
    /// The index at which it was last fetched, so that a walk by `nextSibling` needs no search.
    place: AtomicUsize,
    children: Nodes,
    attributes: Nodes,
    namespaces: Nodes,
}

impl Node {
    /// The list in which it keeps nodes of that kind.
    fn list(&self, kind: usize) -> &Nodes {
        match kind {
            ATTRIBUTE => &self.attributes,
            NAMESPACE => &self.namespaces,
            _ => &self.children,
        }
    }
}

fn text(string: Option<&NSString>) -> Option<String> {
    string.map(|it| it.text().into_owned())
}

fn string(text: Option<impl AsRef<str>>) -> Option<Retained<NSString>> {
    text.map(|it| NSString::from_str(it.as_ref()))
}

fn array(nodes: Vec<Retained<NSXMLNode>>) -> Retained<NSArray> {
    NSArray::from_iter(nodes)
}

fn array_or_nil(nodes: &Nodes) -> Option<Retained<NSArray>> {
    Some(nodes.get()).filter(|it| !it.is_empty()).map(array)
}

fn nodes_in(array: Option<&NSArray>) -> Vec<Retained<NSXMLNode>> {
    let each =
        |array: &NSArray| Vec::from_iter((0..array.count()).map(|at| array.object_at(at).cast()));
    array.map(each).unwrap_or_default()
}

/// A name's prefix, which may be empty, and the rest.
fn split(name: &str) -> (&str, &str) {
    name.split_once(':').unwrap_or(("", name))
}

fn node(kind: usize, name: Option<String>, value: Option<String>) -> Retained<NSXMLNode> {
    let class = match kind {
        DOCUMENT => NSXMLDocument::class(),
        ELEMENT => NSXMLElement::class(),
        _ => NSXMLNode::class(),
    };
    NSXMLNode::fill(class.alloc(), kind, name, value)
}

#[objc::class(NSObject, state = Node, adopts(NSCopying))]
impl NSXMLNode {
    fn fill(
        this: Retained<Self>,
        kind: usize,
        name: Option<String>,
        value: Option<String>,
    ) -> Retained<Self> {
        this.state().kind.set(kind);
        this.state().name.set(name);
        this.put_value(value);
        this
    }

    #[sel("initWithKind:")]
    fn init_with_kind(this: Retained<Self>, kind: usize) -> Retained<Self> {
        if this.class() == Self::class() {
            node(kind, None, None)
        } else {
            Self::fill(this, kind, None, None)
        }
    }

    #[sel("+document")]
    fn document() -> Retained<Self> {
        node(DOCUMENT, None, None)
    }

    #[sel("+documentWithRootElement:")]
    fn document_with(root: &Self) -> Retained<Self> {
        let document = node(DOCUMENT, None, None);
        document.adopt(root, usize::MAX);
        document
    }

    #[sel("+elementWithName:")]
    fn element(name: Option<&NSString>) -> Retained<Self> {
        node(ELEMENT, text(name), None)
    }

    #[sel("+elementWithName:stringValue:")]
    fn element_with_text(name: Option<&NSString>, value: Option<&NSString>) -> Retained<Self> {
        node(ELEMENT, text(name), text(value))
    }

    #[sel("+elementWithName:URI:")]
    fn element_in(name: Option<&NSString>, uri: Option<&NSString>) -> Retained<Self> {
        let element = Self::element(name);
        element.set_uri(uri);
        element
    }

    #[sel("+elementWithName:children:attributes:")]
    fn element_with_parts(
        name: Option<&NSString>,
        children: Option<&NSArray>,
        attributes: Option<&NSArray>,
    ) -> Retained<Self> {
        let element = Self::element(name);
        for part in nodes_in(children).iter().chain(&nodes_in(attributes)) {
            element.adopt(part, usize::MAX);
        }
        element
    }

    #[sel("+attributeWithName:stringValue:")]
    fn attribute(name: Option<&NSString>, value: Option<&NSString>) -> Retained<Self> {
        node(ATTRIBUTE, text(name), text(value))
    }

    #[sel("+attributeWithName:URI:stringValue:")]
    fn attribute_in(
        name: Option<&NSString>,
        uri: Option<&NSString>,
        value: Option<&NSString>,
    ) -> Retained<Self> {
        let attribute = Self::attribute(name, value);
        attribute.set_uri(uri);
        attribute
    }

    #[sel("+namespaceWithName:stringValue:")]
    fn namespace(prefix: Option<&NSString>, uri: Option<&NSString>) -> Retained<Self> {
        node(NAMESPACE, text(prefix), text(uri))
    }

    #[sel("+processingInstructionWithName:stringValue:")]
    fn instruction(name: Option<&NSString>, value: Option<&NSString>) -> Retained<Self> {
        node(INSTRUCTION, text(name), text(value))
    }

    #[sel("+commentWithStringValue:")]
    fn comment(value: Option<&NSString>) -> Retained<Self> {
        node(COMMENT, None, text(value))
    }

    #[sel("+textWithStringValue:")]
    fn text_node(value: Option<&NSString>) -> Retained<Self> {
        node(TEXT, None, text(value))
    }

    #[sel("+localNameForName:")]
    fn local_part(name: Option<&NSString>) -> Option<Retained<NSString>> {
        string(Some(split(&name?.text()).1))
    }

    #[sel("+prefixForName:")]
    fn prefix_part(name: Option<&NSString>) -> Option<Retained<NSString>> {
        string(Some(split(&name?.text()).0))
    }

    #[sel("kind")]
    fn kind(&self) -> usize {
        self.state().kind.get()
    }

    fn label(&self) -> String {
        self.state().name.get().unwrap_or_default()
    }

    #[sel("name")]
    fn name(&self) -> Option<Retained<NSString>> {
        string(self.state().name.get())
    }

    #[sel("setName:")]
    fn set_name(&self, name: Option<&NSString>) {
        self.state().name.set(text(name));
    }

    #[sel("localName")]
    fn local_name(&self) -> Option<Retained<NSString>> {
        Self::local_part(self.name().as_deref())
    }

    #[sel("prefix")]
    fn prefix(&self) -> Option<Retained<NSString>> {
        string(Some(split(&self.label()).0))
    }

    #[sel("URI")]
    fn uri(&self) -> Option<Retained<NSString>> {
        string(self.state().uri.get().or_else(|| self.declared_uri()))
    }

    #[sel("setURI:")]
    fn set_uri(&self, uri: Option<&NSString>) {
        self.state().uri.set(text(uri));
    }

    fn value(&self) -> Option<String> {
        if !matches!(self.kind(), DOCUMENT | ELEMENT) {
            return self.state().value.get();
        }
        let children = self.state().children.get();
        Some(
            children
                .iter()
                .filter(|it| matches!(it.kind(), ELEMENT | TEXT))
                .filter_map(|it| it.value())
                .collect(),
        )
    }

    fn put_value(&self, value: Option<String>) {
        if matches!(self.kind(), DOCUMENT | ELEMENT) {
            let text = value.map(|value| node(TEXT, None, Some(value)));
            self.replace_all(ELEMENT, Vec::from_iter(text));
        } else {
            self.state().value.set(value);
        }
    }

    #[sel("stringValue")]
    fn string_value(&self) -> Option<Retained<NSString>> {
        string(self.value())
    }

    #[sel("setStringValue:")]
    fn set_string_value(&self, value: Option<&NSString>) {
        self.put_value(text(value));
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _zone: Zone) -> Retained<Self> {
        let own = self.state();
        let copy = Self::fill(self.class().alloc(), self.kind(), own.name.get(), own.value.get());
        copy.state().uri.set(own.uri.get());
        for part in
            [&own.namespaces, &own.attributes, &own.children].into_iter().flat_map(Nodes::get)
        {
            copy.append(part.copy());
        }
        if let (Some(original), Some(copy)) = (self.downcast::<NSXMLDocument>(), copy.downcast()) {
            original.copy_declaration_to(copy);
        }
        copy
    }

    /// The order of attributes and namespaces does not count.
    #[sel("isEqual:")]
    fn equals(&self, other: Option<&Object>) -> bool {
        let parts = |node: &Self| {
            let own = node.state();
            let mut named = [own.namespaces.get(), own.attributes.get()].concat();
            named.sort_by_cached_key(|it| (it.kind(), it.label()));
            (node.kind(), own.name.get(), own.value.get(), named, own.children.get())
        };
        other.and_then(Object::downcast).is_some_and(|other| parts(self) == parts(other))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.name().map_or(self.kind(), |name| name.hash_code())
    }
}

#[objc::category(Tree)]
impl NSXMLNode {
    /// The node, its parent, and so on.
    fn lineage(&self) -> impl Iterator<Item = Retained<Self>> + use<> {
        successors(Some(self.retain()), |it| it.parent())
    }

    /// Adds a node that is known to be new.
    fn append(&self, part: Retained<Self>) {
        part.state().parent.store(Some(self));
        self.state().list(part.kind()).write().push(part);
    }

    /// Adds a child at `index`, or last if that is `usize::MAX`. An attribute or a namespace replaces one of its name.
    fn adopt(&self, part: &Self, mut index: usize) {
        if part.parent().is_some()
            || self.lineage().any(|it| it.is(part))
            || part.kind() == DOCUMENT
        {
            raise!(
                NSInternalInconsistencyException,
                "Cannot add a child that has a parent; detach or copy first"
            );
        }
        let list = self.state().list(part.kind());
        if !part.is_ordered()
            && let Some(old) = self.named(part.kind(), &part.label())
        {
            index = old.index();
            old.detach();
        }
        let count = list.read().len();
        if index > count && index != usize::MAX {
            raise!(NSRangeException, "index ({index}) beyond bounds ({count})");
        }
        part.state().parent.store(Some(self));
        list.write().insert(index.min(count), part.retain());
    }

    fn replace_all(&self, kind: usize, parts: Vec<Retained<Self>>) {
        let old = self.state().list(kind).replace(Vec::new());
        old.iter().for_each(|it| it.state().parent.store(None));
        parts.iter().for_each(|part| self.adopt(part.require(kind), usize::MAX));
    }

    fn named(&self, kind: usize, name: &str) -> Option<Retained<Self>> {
        self.state().list(kind).read().iter().find(|it| it.label() == name).cloned()
    }

    #[sel("detach")]
    fn detach(&self) {
        if let Some(parent) = self.parent() {
            let index = self.index();
            self.state().parent.store(None);
            let removed = parent.state().list(self.kind()).write().remove(index);
            removed.autorelease();
        }
    }

    #[sel("parent")]
    fn parent(&self) -> Option<Retained<Self>> {
        self.state().parent.load()
    }

    #[sel("rootDocument")]
    fn root_document(&self) -> Option<Retained<Self>> {
        self.lineage().find(|it| it.kind() == DOCUMENT)
    }

    #[sel("level")]
    fn level(&self) -> usize {
        self.lineage().count() - 1
    }

    #[sel("index")]
    fn index(&self) -> usize {
        let place = |parent: Retained<Self>| {
            let siblings = parent.state().list(self.kind()).read();
            let hint = self.state().place.load(Relaxed);
            if siblings.get(hint).is_some_and(|it| it.is(self)) {
                return Some(hint);
            }
            siblings.iter().position(|it| it.is(self))
        };
        self.parent().and_then(place).unwrap_or(0)
    }

    #[sel("childCount")]
    fn child_count(&self) -> usize {
        self.state().children.read().len()
    }

    #[sel("children")]
    fn children(&self) -> Option<Retained<NSArray>> {
        array_or_nil(&self.state().children)
    }

    fn child(&self, index: usize) -> Option<Retained<Self>> {
        let child = self.state().children.read().get(index)?.clone();
        child.state().place.store(index, Relaxed);
        Some(child)
    }

    #[sel("childAtIndex:")]
    fn child_if_any(&self, index: usize) -> Option<Retained<Self>> {
        matches!(self.kind(), DOCUMENT | ELEMENT).then(|| self.child_at(index))
    }

    fn child_at(&self, index: usize) -> Retained<Self> {
        let count = self.child_count();
        self.child(index)
            .unwrap_or_else(|| raise!(NSRangeException, "index ({index}) beyond bounds ({count})"))
    }

    /// Attributes and namespaces have no place in the document's order.
    fn is_ordered(&self) -> bool {
        !matches!(self.kind(), ATTRIBUTE | NAMESPACE)
    }

    /// Raises unless it is of `kind`. Any kind of child passes for an element.
    fn require(&self, kind: usize) -> &Self {
        if self.kind() != kind && (kind != ELEMENT || !self.is_ordered()) {
            raise!(
                NSInternalInconsistencyException,
                "{self} is the wrong kind of node to add here"
            );
        }
        self
    }

    fn sibling(&self, step: isize) -> Option<Retained<Self>> {
        let parent = self.parent().filter(|_| self.is_ordered())?;
        parent.child(self.index().checked_add_signed(step)?)
    }

    #[sel("previousSibling")]
    fn previous_sibling(&self) -> Option<Retained<Self>> {
        self.sibling(-1)
    }

    #[sel("nextSibling")]
    fn next_sibling(&self) -> Option<Retained<Self>> {
        self.sibling(1)
    }

    #[sel("nextNode")]
    fn next_node(&self) -> Option<Retained<Self>> {
        self.child(0).or_else(|| {
            self.lineage().take_while(|it| it.is_ordered()).find_map(|it| it.sibling(1))
        })
    }

    #[sel("previousNode")]
    fn previous_node(&self) -> Option<Retained<Self>> {
        let last =
            successors(self.sibling(-1), |it| it.child(it.child_count().checked_sub(1)?)).last();
        last.or_else(|| self.parent().filter(|it| it.kind() != DOCUMENT && self.is_ordered()))
    }

    #[sel("XPath")]
    fn path(&self) -> Retained<NSString> {
        let step = |node: Retained<Self>| {
            let name = node.label();
            let is_like = |it: &Retained<Self>| it.kind() == node.kind() && it.label() == name;
            let before = node.parent().map(|it| it.state().children.get()).unwrap_or_default();
            let place = before.into_iter().take(node.index()).filter(is_like).count() + 1;
            match node.kind() {
                DOCUMENT => String::new(),
                ATTRIBUTE => format!("@{name}"),
                NAMESPACE => format!("namespace::{name}"),
                ELEMENT if node.parent().is_none() => name,
                ELEMENT => format!("{name}[{place}]"),
                COMMENT => format!("comment()[{place}]"),
                INSTRUCTION => format!("processing-instruction()[{place}]"),
                _ => format!("text()[{place}]"),
            }
        };
        let mut steps = Vec::from_iter(self.lineage().map(step));
        steps.reverse();
        NSString::from_str(&steps.join("/"))
    }
}

/// The methods that change children, which both elements and documents have.
macro_rules! has_children {
    ($($class:ident),+) => {$(
        #[objc::category(Children)]
        impl $class {
            #[sel("addChild:")]
            fn add_child(&self, child: &NSXMLNode) {
                self.adopt(child.require(ELEMENT), usize::MAX);
            }

            #[sel("insertChild:atIndex:")]
            fn insert_child(&self, child: &NSXMLNode, index: usize) {
                self.adopt(child.require(ELEMENT), index);
            }

            #[sel("removeChildAtIndex:")]
            fn remove_child(&self, index: usize) {
                self.child_at(index).detach();
            }

            #[sel("replaceChildAtIndex:withNode:")]
            fn replace_child(&self, index: usize, child: &NSXMLNode) {
                let old = self.child_at(index);
                self.adopt(child.require(ELEMENT), index);
                old.detach();
            }

            #[sel("setChildren:")]
            fn set_children(&self, children: Option<&NSArray>) {
                self.replace_all(ELEMENT, nodes_in(children));
            }
        }
    )+};
}

has_children!(NSXMLElement, NSXMLDocument);
